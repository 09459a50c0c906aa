"""The publisher's tools: audit, ambiguity map, difficulty, repair, pictures and printing."""
