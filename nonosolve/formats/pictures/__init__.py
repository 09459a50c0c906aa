"""Grids without clues: characters, matrices and images."""
