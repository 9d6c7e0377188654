"""`kuzdra serve`: a tagger behind HTTP, for programs in any language, and a page for people.

A request passes the `guard`, is read by the `app` as one of the `questions`, waits in one of the
`lanes` for a thread, and returns as `results`. `server` puts the app on a socket.
"""
