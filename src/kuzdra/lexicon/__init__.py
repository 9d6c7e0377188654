"""What words can be, out of context: paradigms, look-up and guessing. No networks here."""
