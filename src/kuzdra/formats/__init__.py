"""Files in and out.

`kuzdra tag` goes through these in order: `folders` finds the files, `reading` cuts each into
portions of `passages`, `streaming` tags them, one of the `writers` formats them, and
`destinations` puts the text in its place.
"""
