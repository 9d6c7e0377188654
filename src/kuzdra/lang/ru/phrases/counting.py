"""The forms that a number asks of the noun and the adjectives after it."""

from collections.abc import Iterator

from kuzdra.lang.ru.phrases.agreeing import Changes, Group
from kuzdra.lang.ru.phrases.nominal import Agreement, Nominal, Role

_DENOMINATORS = ("целый", "десятый", "сотый", "тысячный")


def governed(number: float, case: str, noun: Agreement, is_adjective: bool) -> Iterator[Agreement]:
    """The forms for a word; a later one is for words that lack the earlier.

    `case` is that of the whole phrase, and `noun` has the gender and animacy of what is counted.
    """

    def form(case: str, grammatical_number: str) -> Agreement:
        return Agreement(case, grammatical_number, noun.gender, noun.animacy, is_counted=True)

    ones, tens = number % 10, number % 100 // 10
    if number % 1:
        yield form("Gen", "Sing")
        yield form("Gen", "Plur")
    elif ones == 1 and tens != 1:
        yield form(case, "Sing")
        yield form(case, "Plur")
    elif number % 1000 == 0:  # ноль and тысяча are nouns
        yield form("Gen", "Plur")
    elif case not in ("Nom", "Acc") or (case == "Acc" and noun.animacy == "Anim" and number < 5):
        yield form(case, "Plur")
    else:
        if 2 <= ones <= 4 and tens != 1:
            if not is_adjective:
                yield form("Gen", "Sing")
            elif noun.gender == "Fem":
                yield form("Nom", "Plur")
        yield form("Gen", "Plur")


def counted(group: Group, number: float, case: str) -> Changes:
    """The group's words as they stand after the number."""
    head, noun = group.noun, group.stands_in
    if head.role is Role.ADJECTIVE and head.lemma in _DENOMINATORS and number % 10 != 1:
        noun = noun._replace(gender="")  # две целых, unlike две столовые
    forms = (
        (each, head.decline(each)) for each in governed(number, case, noun, _is_adjectival(head))
    )
    wanted, form = next(((each, form) for each, form in forms if form), (noun, None))
    yield group.head.place, form
    if wanted.cell == ("Gen", "Sing"):  # два новых стола, две новые книги
        wanted = next(governed(number, case, noun, is_adjective=True))
    for place, modifier in group.members:
        if form and place != group.head.place:
            yield place, modifier.decline(wanted)


def _is_adjectival(noun: Nominal) -> bool:
    """An adjective that has become a noun is known by its paradigm: портным, столовым."""
    if noun.role is not Role.NOUN or not noun.stands_in.case:
        return noun.role is Role.ADJECTIVE
    dative = noun.decline(Agreement("Dat", "Plur")) or ""
    return dative.lower().endswith(("ым", "им"))
