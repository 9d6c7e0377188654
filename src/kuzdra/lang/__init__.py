"""One folder for each language that has a dictionary or rules of its own."""
