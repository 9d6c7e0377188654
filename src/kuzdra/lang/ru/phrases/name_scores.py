"""How likely a nominative is as a given name, a surname or the name of a thing.

The dictionary decides where it lists the name. Any other is scored by its ending.
"""

import re
from typing import NamedTuple

from kuzdra.lang.ru.phrases.declensions import is_possessive
from kuzdra.lang.ru.phrases.nominal import POSSIBLE, SLIGHTLY, TYPICAL, UNLIKELY, UNUSUAL, Role

_OTHER_GENDER = -1.2
"""For a given name whose ending is that of the other gender."""

_is_like_surname = re.compile(
    "..([ое]ва?|[сц]к(ий|ой|ая)|[ею]нко|[чйш]ко|[ую]к|ян|янц|дзе|швили|[оеы]вич|ых|[гкхжчшщн]их"
    "|ман|берг|штейн|с[ое]н)$"
).search
_is_like_patronymic = {
    "Masc": re.compile("..([ое]вич|[мьт]ич|ыч)$").search,
    "Fem": re.compile("..([ое]вна|[иы]чна)$").search,
}
_is_like_womans_name = re.compile("([ая]|етт|гуль|гюль|наз)$").search
_is_made_from_mans_name = re.compile("(ан|ин|ил|ир|ар|слав|ат|[еэ]л|и|[ао])[ая]$").search
_is_like_thing = re.compile(
    "([сц]к|град|город|бург|поль|абад|стан|таун|банк|нефть|связь|сеть|газ|пром|строй|сбыт|маш|транс"
    "|торг|надзор|(ск|[внл])ое|[внк]ская)$"
).search
_is_like_other_case = re.compile(
    "([бвгджзклмнпрстфхцчшщ][уеы]|ю|ии|[оеыи]м|[ое]го|[аеиоуыя].+[ое]й)$"
).search


_is_case_of_russian_name = re.compile("..([ое]в[уе]|([ое]в|ин)ым|[сц]к(ого|ому|[ио]м|ую))$").search


class Listing(NamedTuple):
    """What the dictionary has under a spelling, in the singular."""

    names: dict[tuple[Role, str], int]
    """The slots in which it is a name's nominative, by role and gender."""
    common: dict[str, int]
    """The slots in which it is the nominative of a common noun or an adjective, by gender."""
    case_of_names: set[str]
    """The names of which it is another case."""
    case_of_common: set[str]
    is_known: bool

    def has(self, role: Role) -> bool:
        return any(own is role for own, _ in self.names)


def patronymic_score(name: str, gender: str, listing: Listing) -> float | None:
    if (Role.PATRONYMIC, gender) in listing.names:
        return 0
    return -SLIGHTLY if _is_like_patronymic[gender](name) else None


def given_name_score(name: str, gender: str, listing: Listing) -> float:
    if (Role.GIVEN_NAME, gender) in listing.names:
        # The dictionary has Анне and Ангеле as foreign names too.
        return UNLIKELY if listing.case_of_names and name[-1] in "еуыю" else 0
    score = _unlisted_given_name_score(name, gender, listing)
    return score if bool(_is_like_womans_name(name)) == (gender == "Fem") else score + _OTHER_GENDER


def surname_score(name: str, gender: str, listing: Listing) -> float:
    """With nothing else to go by, a surname is a man's."""
    genders = {own for role, own in listing.names if role is Role.SURNAME}
    is_listed = gender in genders or (genders and not _shows_gender(name))
    score = 0 if is_listed else _unlisted_surname_score(name, gender, listing)
    return score - SLIGHTLY if gender == "Fem" else score


def thing_score(name: str, listing: Listing) -> float:
    if _is_like_other_case(name) or _is_odd_adjective(name, listing):
        return _other_case_score(name)
    return TYPICAL if _is_like_thing(name) else POSSIBLE - SLIGHTLY + _rarity_of_ending(name)


def unchanging_thing_score(name: str) -> float:
    """A foreign name takes the gender of its kind (город, река), and may then not decline."""
    if name[-1] in "иоэ" and not _is_case_of_russian_name(name):
        return POSSIBLE - SLIGHTLY
    return _other_case_score(name) if name[-1] in "еуыю" else min(UNLIKELY, _other_case_score(name))


def _unlisted_given_name_score(name: str, gender: str, listing: Listing) -> float:
    if listing.case_of_names:
        may_be_own_name = gender == "Fem" and _is_made_from_mans_name(name)  # Дамира
        return UNUSUAL + TYPICAL if may_be_own_name else UNLIKELY + POSSIBLE
    if _is_like_other_case(name):
        return min(UNLIKELY, _other_case_score(name))
    is_other_name = any(role is not Role.THING_NAME for role, _ in listing.names)
    if is_other_name or _is_like_surname(name) or _is_like_patronymic[gender](name):
        return UNLIKELY
    is_adjective = listing.common and name.endswith(("ый", "ий", "ая"))
    if is_adjective or (listing.case_of_common and not listing.common):  # Рождения
        return UNLIKELY
    return POSSIBLE - 2 * SLIGHTLY + (0 if name.endswith("а") else _rarity_of_ending(name))


def _unlisted_surname_score(name: str, gender: str, listing: Listing) -> float:
    is_given_name = listing.has(Role.GIVEN_NAME)
    if _shows_gender(name) and name.endswith(("а", "я")) != (gender == "Fem"):
        if listing.common or is_given_name:  # a man may be Калина, and a woman Мартин
            return POSSIBLE
        return UNUSUAL if name.endswith(("ин", "ина")) else UNLIKELY
    if gender == "Fem" and _is_like_patronymic[gender](name):
        return UNLIKELY
    if _is_like_surname(name) or is_possessive(name):
        return UNUSUAL if is_given_name else TYPICAL
    if gender == "Fem" and name.endswith("ой") and _is_like_other_case(name):
        return _other_case_score(name)  # Второй is rather a case of Вторая
    if listing.common or listing.names:
        return POSSIBLE - 2 * SLIGHTLY if is_given_name else POSSIBLE + 2 * SLIGHTLY
    if listing.case_of_names:
        return UNLIKELY
    if listing.is_known or _is_like_other_case(name) or _is_odd_adjective(name, listing):
        return _other_case_score(name)
    return POSSIBLE + _rarity_of_ending(name)


def _other_case_score(name: str) -> float:
    """Of a nominative that looks like another case. Сырбу is less rare than Бергом."""
    if _is_case_of_russian_name(name):
        return UNLIKELY + POSSIBLE
    return UNUSUAL if name[-1] in "еуыю" else UNUSUAL + TYPICAL - SLIGHTLY


def _rarity_of_ending(name: str) -> float:
    """Most names end in a hard consonant. So one in -и is seldom a case of a name in -я."""
    if name.endswith(("вая", "ная", "няя", "щая")):
        return 0
    if name.endswith(("а", "ь", "й", "ия", "ья")):
        return -SLIGHTLY
    return POSSIBLE if name.endswith("я") else 0


def _shows_gender(surname: str) -> bool:
    return is_possessive(surname) or surname.endswith(("ский", "цкий", "ый", "ская", "цкая"))


def _is_odd_adjective(name: str, listing: Listing) -> bool:
    """Any word in -ом might be a case of an adjective, but few are."""
    return name.endswith(("ое", "ый")) and not listing.common and not _is_like_thing(name)
