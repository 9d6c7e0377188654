"""Corpora and raw text, from files to the tensors of one step."""
