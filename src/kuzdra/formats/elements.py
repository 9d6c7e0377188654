"""What the elements of HTML, TEI, FictionBook and DocBook mean for the text in them.

The names are in lower case and without a namespace.
"""

HIDDEN_IN_HTML = frozenset("iframe math noscript rp rt script style svg template".split())
HIDDEN_IN_XML = frozenset("binary fw rp rt script style stylesheet teiheader".split())
"""Elements whose content is not part of the text."""

PASSED_OVER_IN_CHOICE = frozenset("abbr orig sic".split())
"""TEI's `choice` spells one word twice. The corrected or expanded spelling is read."""

LINE_BREAKS = frozenset("br cb lb".split())

HTML_BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li
    main menu nav ol optgroup option p pre section select summary table tbody td textarea tfoot th
    thead title tr ul""".split()
)
"""The elements of HTML that end a sentence. All its others are inline."""

XML_PARAGRAPHS = frozenset("ab l p para s v".split())
"""Elements of running text, in which whatever is not a known block is inline."""

XML_BLOCKS = (
    (HTML_BLOCKS - {"title"})
    | XML_PARAGRAPHS
    | frozenset(
        """cell empty-line epigraph footnote item lg list note poem row sp speaker stage stanza
    subtitle text-author""".split()
    )
)
"""Elements of XML that always end a sentence. A title may also be cited inside one."""

XML_INLINE = LINE_BREAKS | frozenset(
    """a abbr b choice corr del em emph emphasis expan foreign hi i ins milestone pb pc reg span
    strikethrough strong sub sup supplied unclear w""".split()
)
"""Elements of XML that never do."""
