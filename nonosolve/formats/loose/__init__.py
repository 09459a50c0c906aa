"""Clues as people type them, in no fixed format."""
