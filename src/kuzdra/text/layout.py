"""Which line breaks end a sentence, and which only wrap it: the first rule that applies decides."""

import itertools
import re
from collections.abc import Callable, Iterator

from kuzdra.text.hyphenation import HYPHENS
from kuzdra.text.known import PartsOfSpeech

WIDEST_WRAP = 140
"""A longer line is a paragraph."""

_FULL_SHARE, _NARROWEST_WRAP = 0.8, 20
_LONGEST_HEADING, _LONGEST_ITEM = 30, 50
_LINES_AHEAD = 8
_LONGEST_LINK_WORD, _LONGEST_SURE_LINK_WORD = 4, 2
_LINK_CLASSES = {"ADP", "CCONJ"}
_SPEECH_DASHES = "–—"

_ITEM = re.compile(r"(?:[-–—•*·▪●◦>#|]+|\d{1,3}[.)]|\w\))\s")
_FIRST_WORD = re.compile(r"[^\W_]+")
_FINISHED = re.compile(r"""[.!?…]["»”')\]]*(?:\s|$)""")


class Break:
    """The break between `line` and `following`, which are stripped of spaces."""

    def __init__(
        self, lines: list[str], index: int, is_indented: bool, parts_of_speech: PartsOfSpeech
    ) -> None:
        self._lines, self._index = lines, index
        self.line, self.following = lines[index], lines[index + 1]
        self.is_indented, self.parts_of_speech = is_indented, parts_of_speech

    @property
    def word(self) -> str:
        """The first word after the break."""
        return match[0] if (match := _FIRST_WORD.search(self.following)) else ""

    @property
    def is_full(self) -> bool:
        """Whether the next word would hardly have fitted on the line."""
        nearby = self._lines[max(self._index - 1, 0) : self._index + 3]
        width = max(len(each) for each in nearby if len(each) <= WIDEST_WRAP)
        needed = len(self.line) + 1 + len(self.following.split(maxsplit=1)[0])
        return needed > max(_FULL_SHARE * width, _NARROWEST_WRAP)

    @property
    def is_long_and_full(self) -> bool:
        return len(self.line) > _LONGEST_ITEM and self.is_full

    @property
    def finishes(self) -> bool:
        """Whether a stop comes soon in this paragraph, as it does in prose but not in a list."""
        ahead = self._lines[self._index + 1 : self._index + 1 + _LINES_AHEAD]
        return any(map(_FINISHED.search, itertools.takewhile(bool, ahead)))


def word_is_broken(at: Break) -> bool:
    """поезд прибыл в Санкт- ⏎ Петербург"""
    has_hyphen = len(at.line) > 1 and at.line[-1] in HYPHENS and at.line[-2].isalnum()
    return has_hyphen and at.following[:1].isalnum()


def paragraph_ends(at: Break) -> bool:
    """A blank line, or a line that is too long to have been wrapped"""
    return not at.line or not at.following or max(len(at.line), len(at.following)) > WIDEST_WRAP


def heading_ends(at: Break) -> bool:
    """# Введение ⏎ в двух словах"""
    return at.line[0] == "#"


def dash_is_carried_over(at: Break) -> bool:
    """работали без перерыва ⏎ — зимой и летом"""
    is_dash = at.following[0] in _SPEECH_DASHES and item_follows(at) and at.word.islower()
    return is_dash and at.line[-1] not in ":;." and at.is_full and not _ITEM.match(at.line)


def item_follows(at: Break) -> bool:
    """Купить: ⏎ - хлеб"""
    return bool(_ITEM.match(at.following))


def item_ends(at: Break) -> bool:
    """- хлеб ⏎ потом домой"""
    is_item = at.line[0] not in _SPEECH_DASHES and bool(_ITEM.match(at.line))
    return is_item and not at.is_indented and not at.is_long_and_full


def comma_leads_on(at: Break) -> bool:
    """Здравствуйте, ⏎ Анна"""
    return at.line[-1] == ","


def prose_goes_on(at: Break) -> bool:
    """мы долго гуляли ⏎ по старому парку."""
    return no_capital_follows(at) and (at.finishes or at.is_long_and_full)


def no_capital_follows(at: Break) -> bool:
    """хлеб ⏎ молоко. Among capitals alone, a capital says nothing either"""
    return at.word[:1].islower() or (at.line.isupper() and at.following.isupper() and at.is_full)


def link_word_leads_on(at: Break) -> bool:
    """поезд прибыл в ⏎ Москву"""
    last = at.line.rsplit(maxsplit=1)[-1]
    if not last.islower() or len(last) > _LONGEST_LINK_WORD:
        return False
    is_link = not _LINK_CLASSES.isdisjoint(at.parts_of_speech(last))
    return is_link and (len(last) <= _LONGEST_SURE_LINK_WORD or at.is_full)


def name_follows_full_line(at: Break) -> bool:
    """чертежи привёз инженер Пётр Николаевич ⏎ Соколов."""
    if len(at.line) <= _LONGEST_HEADING or at.line.isupper() or not at.is_full:
        return False
    word = at.word
    classes = at.parts_of_speech(word)
    return (not classes or "PROPN" in classes or word == "I" or word[0].isdigit()) and at.finishes


_ENDS, _WRAPS = True, False
_RULES: list[tuple[Callable[[Break], bool], bool]] = [
    (word_is_broken, _WRAPS),
    (paragraph_ends, _ENDS),
    (heading_ends, _ENDS),
    (dash_is_carried_over, _WRAPS),
    (item_follows, _ENDS),
    (item_ends, _ENDS),
    (comma_leads_on, _WRAPS),
    (prose_goes_on, _WRAPS),
    (no_capital_follows, _ENDS),
    (link_word_leads_on, _WRAPS),
    (name_follows_full_line, _WRAPS),
]


def ends_sentence(at: Break) -> bool:
    for applies, verdict in _RULES:
        if applies(at):
            return verdict
    return _ENDS


def forced_breaks(written: list[str], parts_of_speech: PartsOfSpeech) -> Iterator[int]:
    """The offsets of the lines that start a sentence, whatever the punctuation before them.

    The lines are as written, with their ends.
    """
    lines = [line.strip() for line in written]
    for index, offset in enumerate(itertools.accumulate(map(len, written[:-1]))):
        is_indented = written[index + 1].startswith((" ", "\t"))
        if ends_sentence(Break(lines, index, is_indented, parts_of_speech)):
            yield offset
