"""The optimiser's stages: teachers, the labelling of raw text, and students."""
