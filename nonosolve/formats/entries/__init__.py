"""An entry's text: its `rows`, their `blocks`, the `cells` of one, and the whole `message`."""
