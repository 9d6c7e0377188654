"""A token that may end a sentence, with the surroundings that the sentence rules ask about."""

from collections.abc import Callable

import regex

from kuzdra.text import pieces
from kuzdra.text.tokens import Cutter

STOPS = ".!?…。！？؟।॥։።"
DASHES = frozenset(["-", "–", "—", "―", "⎯", "--"])
_EMPHASIS = frozenset(["_", "__", "*", "**", "***", "~~", "`"])
_CLOSERS = frozenset("\"'»”“’)]}") | {"''"} | _EMPHASIS
_SURE_CLOSERS = ("»", "”")
_OPENERS = frozenset("\"'«“„‘([") | DASHES | {"``"} | _EMPHASIS
_MOST_OPENERS = 3
_LONGEST_SMILE = 63

IsSpaced = Callable[[int], bool]
"""Whether a space precedes the token at this place."""

_is_smile = regex.compile(f"{pieces.EMOJI}|{pieces.EMOTICON}").fullmatch


def may_end_sentence(token: str) -> bool:
    if token[-1] in STOPS:
        return True
    return not token[0].isalpha() and len(token) <= _LONGEST_SMILE and bool(_is_smile(token))


class Stop:
    """The token `at`, in a sentence that began at `first`.

    In `он ушёл.» — Куда`, `before` is ушёл, `mark` the dot, `following` the dash and `word` Куда.
    The next sentence would start with `following`, whose place is `start`.
    """

    def __init__(
        self, cutter: Cutter, forms: list[str], is_spaced: IsSpaced, first: int, at: int
    ) -> None:
        self.cutter, self.forms, self.is_spaced = cutter, forms, is_spaced
        self.first, self.at = first, at
        start = at + 1
        while forms[start] in _CLOSERS and (
            not is_spaced(start) or (forms[start] in _SURE_CLOSERS and is_spaced(start + 1))
        ):
            start += 1
        ahead = start
        while forms[ahead] in _OPENERS and ahead < start + _MOST_OPENERS:
            ahead += 1
        self.start, self.is_closed, self.is_opened = start, start > at + 1, ahead > start
        self.before, self.mark, self.following = forms[at - 1], forms[at], forms[start]
        self.word = word = forms[ahead]
        self.has_capital = word[:1].isupper() or (word.isalpha() and not word[0].islower())
        """Whether `word` may open a sentence. In a script without capitals, any word may."""
        is_bare_dot = self.mark == "." and not is_spaced(at) and not self.is_closed
        self.dotted_word = self.before if is_bare_dot else ""
        """The word that a lone dot clings to, if any."""
        self.abbreviation = ""
        """The abbreviation, if any, that the mark is or belongs to, without its dot."""
        if self.mark[0] not in STOPS:
            self.abbreviation = self.mark[:-1]
        elif is_bare_dot and cutter.is_abbreviation(forms[at - 2], self.before, self.following):
            self.abbreviation, self.before = self.before, forms[at - 2]
