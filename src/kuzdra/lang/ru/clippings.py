"""Abbreviations that no list has, or that need their context: юр. адрес, театр им. Вахтангова."""

import re

from kuzdra.lang.ru.compounds import VOWELS, is_indeclinable
from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.text.known import PartsOfSpeech

LONGEST = 12

_CLIPPED = re.compile("[а-я]*[бвгджзклмнпрстфхцчшщ]")
_LONGEST_KNOWN_CLIPPING = 4
_NOUNS = frozenset(["NOUN", "PROPN"])
_NOMINALS = _NOUNS | {"ADJ"}
_MAY_BE_CLIPPED = _NOMINALS | {"DET", "NUM", "INTJ"}

_BEFORE_NAMES = frozenset(["г", "д", "м", "о", "п", "р", "с", "ст"])
_COUNTS_OR_CLOSES = re.compile(r".*\d|[ivxхі]+|[жкнт]\.?|(?:тыс|млн|млрд|кв|куб|л|с)\.?")


def is_clipped(before: str, key: str, following: str, classes: PartsOfSpeech) -> bool:
    """Whether a word is cut short, given that a dot and then lower case or a number follow it."""
    if not _CLIPPED.fullmatch(key):
        return False
    own = classes(key)
    if not own or (is_indeclinable(key) and "NOUN" in own):
        starts_word = any(word != key for word in open_dictionary(VERSION).words_from(key))
        return starts_word or not any(vowel in key for vowel in VOWELS)
    # тех, мед and ген are words too, but here they stand for an adjective before its noun.
    if (
        len(key) > _LONGEST_KNOWN_CLIPPING
        or before.isdigit()
        or not _MAY_BE_CLIPPED.issuperset(own)
    ):
        return False
    return following.isalpha() and _NOMINALS.issuperset(classes(following))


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
