"""Read a hyphenated word by its parts.

Both nouns of a pair decline (врачу-терапевту), unless the first only describes the second
(интернет-магазину). A number or a prepositional phrase at the end stays (Славянску-на-Кубани).
"""

import functools
import re
from typing import Protocol

from kuzdra.lang.ru.forms import plain_case
from kuzdra.lang.ru.phrases.nominal import (
    CASES,
    PERSON_ROLES,
    SLIGHTLY,
    Agreement,
    Nominal,
    Role,
    best,
    unchanging,
)
from kuzdra.lang.ru.phrases.word_lists import DESCRIBED_LAST_PARTS, FROZEN_FIRST_PARTS

_FIRST_PART_STAYS = -2.0
"""The score of a reading that leaves the first part unexplained."""
_LONGEST_CODE = 2
"""A first part as short as that of Ту-154 is no word."""
_ORDINAL_ENDINGS = {
    ("Sing", "Masc"): "й го му й м м".split(),
    ("Sing", "Neut"): "е го му е м м".split(),
    ("Sing", "Fem"): "я й й ю й й".split(),
    ("Plur", ""): "е х м е ми х".split(),
}

_is_number_with_ending = re.compile(r"(\d+)-([а-яА-Я]{1,3})").fullmatch
_is_particle_or_place = re.compile("(то|либо|нибудь)$|(на|над|под|в|у|сюр|ам|апон)-").match
_ends_like_word = re.compile("[а-яё]{2}$").search
_names_a_person = re.compile("(ик|ист|лог|тель)$").search


class Words(Protocol):
    """The source of a part's own nominals."""

    def nominals(self, text: str, /) -> list[Nominal]: ...
    def is_known(self, text: str, /) -> bool: ...


def read(text: str, words: Words) -> list[Nominal]:
    if match := _is_number_with_ending(text):
        ordinals = _ordinals(text, *match.groups())
        if ordinals or not words.is_known(match[2]) or len(match[2]) < 3:
            return ordinals
    first, _, rest = text.partition("-")
    if not first or first.lower() == "пол":
        return []
    if _is_fixed_tail(rest):
        return _with_fixed_tail(first, rest, words)
    nominals = []
    for last in words.nominals(rest):
        if last.role in PERSON_ROLES and first[0].isupper():
            continue  # a double name, which has its own rules
        decline = functools.partial(_decline_last, first, last)
        alone = last._replace(score=last.score + _FIRST_PART_STAYS, decline=decline)
        nominals.append(_pair(first, rest, last, words) or alone)
    return nominals


def read_pair(text: str, words: Words) -> list[Nominal]:
    """Only the readings in which both parts decline."""
    first, _, rest = text.partition("-")
    pairs = (_pair(first, rest, last, words) for last in words.nominals(rest))
    return list(filter(None, pairs))


def _is_fixed_tail(rest: str) -> bool:
    lower = rest.lower()
    is_code = not _ends_like_word(lower) or (rest.isupper() and len(rest) <= _LONGEST_CODE + 1)
    return is_code or bool(_is_particle_or_place(lower))


def _with_fixed_tail(first: str, rest: str, words: Words) -> list[Nominal]:
    heads = [each for each in words.nominals(first) if each.role not in PERSON_ROLES]
    if len(first) <= _LONGEST_CODE or not heads:
        return [unchanging(f"{first}-{rest}", Role.NOUN, Agreement())]
    return [each._replace(decline=functools.partial(_decline_first, each, rest)) for each in heads]


def _pair(first: str, rest: str, last: Nominal, words: Words) -> Nominal | None:
    if first.lower() in FROZEN_FIRST_PARTS or first.lower().endswith("инг"):
        return None
    head = best(
        each for each in words.nominals(first) if _declines_too(first, each, rest, last, words)
    )
    if not head:
        return None
    decline = functools.partial(_decline_both, head, last)
    return head._replace(score=(head.score + last.score) / 2, decline=decline)


def _declines_too(text: str, first: Nominal, rest: str, last: Nominal, words: Words) -> bool:
    case = first.stands_in.case
    if first.role not in (Role.NOUN, Role.THING_NAME) or not case:
        return False
    if last.role is Role.ADJECTIVE:  # Каменск-Уральский, but Горно-Алтайский
        is_place = text[0].isupper() and "-" not in rest and not re.search("(о|[^ь]е)$", text)
        return is_place and bool(first.stands_in.joined(last.stands_in))
    if last.stands_in.case not in (case, ""):
        return False
    if not words.is_known(text):
        return bool(_names_a_person(first.lemma))
    if text.lower() != first.lemma:
        return True  # the writer has declined it
    is_person = first.stands_in.animacy == "Anim"
    if not rest.islower() and not rest.isupper():  # Врач-Терапевт, but Кара-Балта
        return is_person and last.role is Role.NOUN and words.is_known(rest)
    return is_person or first.stands_in.gender != "Masc" or last.lemma not in DESCRIBED_LAST_PARTS


def _decline_first(first: Nominal, rest: str, wanted: Agreement) -> str | None:
    form = first.decline(wanted)
    return form and f"{form}-{rest}"


def _decline_last(first: str, last: Nominal, wanted: Agreement) -> str | None:
    form = last.decline(wanted)
    return form and f"{first}-{form}"


def _decline_both(first: Nominal, last: Nominal, wanted: Agreement) -> str | None:
    """The first noun rules: город-герой is a thing, and дед-мороз a person."""
    own, other = first.stands_in, last.stands_in
    second = wanted._replace(gender=own.gender, animacy=own.animacy)
    if wanted.number == own.number:  # часы-будильник
        second = second._replace(number=other.number or wanted.number)
    is_in_a = last.lemma.endswith(("а", "я"))
    shows_animacy = second.number == "Plur" or (other.gender == "Masc" and not is_in_a)
    is_other_kind = last.role is Role.NOUN and own.animacy != other.animacy
    if wanted.case == "Acc" and shows_animacy and is_other_kind:
        second = second._replace(case="Gen" if own.animacy == "Anim" else "Nom")
    left = first.decline(wanted)
    right = last.decline(second) or last.decline(second._replace(number=other.number))
    return left and right and f"{left}-{right}"


def _ordinals(text: str, digits: str, written_ending: str) -> list[Nominal]:
    """21-й or, with a longer ending, 21-ый. A round number is rather a decade: 90-е."""
    ending = re.sub("^[аеиоуыья]+(?=.)", "", written_ending.lower())
    usual_number = "Plur" if digits.endswith("0") and len(digits) > 1 else "Sing"
    decline = functools.partial(_decline_ordinal, text, digits)
    return [
        Nominal(
            Role.ADJECTIVE,
            Agreement(case, number, gender),
            0 if number == usual_number and gender != "Neut" else -SLIGHTLY,
            f"{digits}-й",
            decline,
        )
        for (number, gender), endings in _ORDINAL_ENDINGS.items()
        for case, own in zip(CASES, endings, strict=True)
        if own == ending
    ]


def _decline_ordinal(text: str, digits: str, wanted: Agreement) -> str | None:
    case, gender = plain_case(wanted.case), wanted.gender or "Masc"
    if wanted.number == "Plur":
        gender = ""
    if case == "Acc" and wanted.animacy == "Anim" and gender in ("", "Masc"):
        case = "Gen"
    if case not in CASES:
        return None
    ending = _ORDINAL_ENDINGS[wanted.number, gender][CASES.index(case)]
    return f"{digits}-{ending.upper() if text.isupper() else ending}"
