"""Drawing puzzles: on a terminal, on a page, and in a report."""
