"""A word's readings, lemmas and forms, in any language. No networks here."""
