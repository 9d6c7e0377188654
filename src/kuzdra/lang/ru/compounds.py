"""Which hyphens are inside a word, and which stand between two.

In one word the first part does not change: чат-бота, альфа-версии. Words that merely stand
together inflect side by side, and each needs its own tag and lemma: девушке-пилоту.
Parts are given as keys, so letter case plays no role.
"""

import itertools
import re
from collections import Counter

from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.lexicon.lexicon import PLACE
from kuzdra.text.known import PartsOfSpeech

VOWELS = "аеиоуыэюя"

_NOUNS = frozenset(["NOUN", "PROPN"])
_NOMINALS = _NOUNS | {"ADJ"}
_COMBINING_FORMS = frozenset(
    "альфа бета гамма дельта омега сигма мини макси микро макро мега гига нано поли моно мульти"
    " анти архи квази псевдо ультра экстра аква эко вице теле кибер гипер".split()
)
_MONTHS = "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь".split()
_PARTICLES = frozenset(["то", "ка", "де", "таки", "либо", "нибудь"])
_CASES = 6
_ADJECTIVE_ENDING = re.compile("(?:[ыи][йехм]|[ыи]ми|[ое](?:го|му)|ой|ое|ая|ую)$")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LONGEST_LINK = 4
_LONGEST_CONTRACTED_END = 2
_SHORTEST_WORD = 3


def is_one_word(parts: list[str], classes: PartsOfSpeech) -> bool:
    if any(len(part) <= _LONGEST_LINK for part in parts[1:-1]):  # Калач-на-Дону
        return True
    return all(_joins(head, tail, classes) for head, tail in itertools.pairwise(parts))


def is_hyphenated(head: str, tail: str, classes: PartsOfSpeech) -> bool:
    """Whether an unlisted word that a line's end has broken into these halves has a hyphen."""
    if head.isascii() != tail.isascii():  # PDF-файл
        return True
    if tail in _PARTICLES or head == tail:
        return bool(classes(head)) and (tail != "ка" or "VERB" in classes(head))
    if head == "по":
        return tail.endswith(("ски", "цки", "ому", "ему", "ьи"))
    if len(tail) < _SHORTEST_WORD or len(head) < _SHORTEST_WORD or not classes(tail):
        return False
    if "ADJ" in classes(tail) and head[-1] in "ое":  # рыже-бурый, историко-архивный
        return bool(classes(head)) or any(classes(head[:-1] + end) for end in ("ый", "ий", "а"))
    return bool(classes(head)) and "ADP" not in classes(head)


def is_indeclinable(word: str) -> bool:
    """Whether some paradigm has this one spelling in all its cases, as кафе and руб do."""
    places = PLACE.iter_unpack(open_dictionary(VERSION).places(word))
    return (
        _is_headword(word) and max(Counter(paradigm for paradigm, _ in places).values()) >= _CASES
    )


def _joins(head: str, tail: str, classes: PartsOfSpeech) -> bool:
    if tail == "это" or (head in _MONTHS and tail in _MONTHS):  # the hyphen stands for a dash
        return False
    if _YEAR.fullmatch(tail):  # Евро-2020, but not в сезоне-2004
        return _is_headword(head) or not classes(head)
    if _has_shape_of_one_word(head, tail):
        return True
    first = classes(head)
    if not first or "ADP" in first or not (last := classes(tail)):  # по-новому, гран-тура
        return True
    if "PROPN" in first and "PROPN" in last:  # Салтыкова-Щедрина
        return True
    if "ADJ" in last and (head[-1] in "ое" or "NOUN" not in first):  # странно-дивен
        return True
    if _NOMINALS.isdisjoint(first) or _NOMINALS.isdisjoint(last):
        return False
    return _never_changes(head) or (_is_headword(head) and not _is_headword(tail))  # пицца-бара


def _has_shape_of_one_word(head: str, tail: str) -> bool:
    """Ту-154, 3D-принтер, PDF-файл, кол-во, бета-версия, сколь-либо, тёмно-синий"""
    return (
        not (head + tail).isalpha()
        or head.isascii()
        or len(tail) <= _LONGEST_CONTRACTED_END
        or head in _COMBINING_FORMS
        or tail in ("либо", "нибудь")
        or (head.endswith("о") and bool(_ADJECTIVE_ENDING.search(tail)))
    )


def _never_changes(head: str) -> bool:
    """чат-бот, чудо-печка, медиа-план"""
    looks_like_stem = (head[-1] not in VOWELS or head[-1] in "ое") and _is_headword(head)
    return looks_like_stem or is_indeclinable(head)


def _is_headword(word: str) -> bool:
    return any(place == 0 for _, place in PLACE.iter_unpack(open_dictionary(VERSION).places(word)))
