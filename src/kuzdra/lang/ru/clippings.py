"""Abbreviations that no list has, or that need their context: юр. адрес, театр им. Вахтангова."""

import functools
import itertools
import re
from collections.abc import Iterator

from kuzdra.lang.ru.compounds import VOWELS, is_indeclinable
from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.text.known import PartsOfSpeech

LONGEST = 12

_CLIPPED = re.compile("[а-я]*[бвгджзклмнпрстфхцчшщ]")
_LONGEST_KNOWN_CLIPPING = 4
_MOST_CONTINUATIONS, _CACHED_WORDS = 2000, 1 << 12
_ADJECTIVE_ENDINGS = ("ая", "яя")
_NOUNS = frozenset(["NOUN", "PROPN"])
_NOMINALS = _NOUNS | {"ADJ"}
_MAY_BE_CLIPPED = _NOMINALS | {"DET", "NUM", "INTJ", "PRON"}

_BEFORE_NAMES = frozenset(["г", "д", "м", "о", "п", "р", "с", "ст"])
_COUNTS_OR_CLOSES = re.compile(r".*\d|[ivxхі]+|[жкнт]\.?|(?:тыс|млн|млрд|кв|куб|л|с)\.?")


def is_clipped(before: str, key: str, following: str, classes: PartsOfSpeech) -> bool:
    """Whether a word is cut short, given that a dot and then lower case or a number follow it."""
    if not _CLIPPED.fullmatch(key):
        return False
    own = classes(key)
    if not own or ("NOUN" in own and is_indeclinable(key)):
        return any(_continuations(key)) or not any(vowel in key for vowel in VOWELS)
    # тех, мед and ген are words too, but may stand for an adjective before its noun.
    return (
        len(key) <= _LONGEST_KNOWN_CLIPPING
        and not before.isdigit()
        and _MAY_BE_CLIPPED.issuperset(own)
        and own != {"PRON"}
        and may_be_adjective(key, following, classes)
    )


def may_be_adjective(key: str, following: str, classes: PartsOfSpeech) -> bool:
    """Whether a word begins some adjective, and a noun follows it: налог. вычет."""
    is_before_noun = following.isalpha() and _NOMINALS.issuperset(classes(following))
    return is_before_noun and bool(_CLIPPED.fullmatch(key)) and _begins_adjective(key)


def means_named_after(before: str, following: str, classes: PartsOfSpeech) -> bool:
    """Whether им. is имени, as after a noun, and not the pronoun of "Я горжусь им. Он молодец"."""
    if not _NOUNS.intersection(classes(before)) and classes(before) and before.isalpha():
        return False
    is_initial = len(following) == 1 and following.isupper()
    may_be_name = following[:1].isalnum() and _NOMINALS.issuperset(classes(following))
    return is_initial or may_be_name or following[:1].isdigit() or following == "«"


def leads_to_name(before: str, abbreviation: str) -> bool:
    """г. Нижний Новгород and с. Красное, but not 1961 г. or и т. д., which may end a sentence."""
    if abbreviation == "им":
        return True
    return abbreviation in _BEFORE_NAMES and not _COUNTS_OR_CLOSES.fullmatch(before)


@functools.lru_cache(_CACHED_WORDS)
def _begins_adjective(key: str) -> bool:
    return any(word.endswith(_ADJECTIVE_ENDINGS) for word in _continuations(key))


def _continuations(key: str) -> Iterator[str]:
    """The first of the dictionary's longer words that begin so."""
    words = itertools.islice(open_dictionary(VERSION).words_from(key), _MOST_CONTINUATIONS)
    return (word for word in words if word != key)
