"""Finding the grid in an entry's text: `rows`, then `pieces`, each one's `cells`, and `message`."""
