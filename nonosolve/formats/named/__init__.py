"""The text formats of other programs, one module each."""
