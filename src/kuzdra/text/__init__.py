"""From running text to words and sentences. Nothing here knows of lexicons or networks."""
