"""From trained networks and tables to the sections of a model file."""
