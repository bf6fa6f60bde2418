"""Teaching Codex a user's own concepts: papers, marks and trained models in one SQLite file.

Each function that changes a project is one step of its `history`, and refuses with `Conflict`
what another window has made untrue.
"""
