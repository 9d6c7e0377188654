"""The model file: its archive, its schema, the upgrades of older formats, and where models are."""
