"""The architectures of the two papers, and their baseline."""
