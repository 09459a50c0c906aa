"""The literals in source code of any language, or in JSON5. Nothing is evaluated."""
