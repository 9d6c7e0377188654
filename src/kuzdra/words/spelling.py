"""Restore what everyday writing leaves out of words. Most languages leave out nothing."""

from kuzdra.doc import Doc, Token
from kuzdra.words.analysis import Analyzer


class Speller:
    """Gives `token.spelling` and `doc.spelling`."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer = analyzer

    def word(self, token: Token) -> str:
        """The token as a dictionary spells this reading of it."""
        return self.analyzer.normalizer.clean_word(token.form)

    def text(self, doc: Doc) -> str:
        """The text with the left-out marks restored, and nothing else changed."""
        return doc.text
