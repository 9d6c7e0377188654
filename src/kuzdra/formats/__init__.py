"""Files in and out. Nothing here knows of lexicons or networks."""
