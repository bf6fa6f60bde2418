"""The REST API and the web app: parse, call, present.

The server's own process never opens a PDF or loads a model. Workers that can be killed do that.
"""
