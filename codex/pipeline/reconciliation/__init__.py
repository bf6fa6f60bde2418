"""A graph's answers in the terms of the Reconciliation Service API 0.2, which OpenRefine speaks."""
