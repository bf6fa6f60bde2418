"""Links from mentions and table cells to knowledge graphs."""
