"""Russian: its dictionary, grammemes, spelling and grammar."""
