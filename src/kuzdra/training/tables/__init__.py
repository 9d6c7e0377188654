"""What is counted and not trained: the lexicon, token conventions and lemma rules."""
