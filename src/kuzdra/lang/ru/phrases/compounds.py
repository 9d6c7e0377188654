"""Read a hyphenated word that the dictionary lacks by its parts.

Both nouns of a pair decline (врачу-терапевту), unless the first only describes the second
(интернет-магазину). A number or a prepositional phrase at the end stays (Славянску-на-Кубани).
"""

import functools
import re
from typing import TYPE_CHECKING

from kuzdra.lang.ru.forms import plain_case
from kuzdra.lang.ru.phrases.nominal import (
    CASES,
    PERSON_ROLES,
    Agreement,
    Nominal,
    Role,
    best,
    unchanging,
)

if TYPE_CHECKING:
    from kuzdra.lang.ru.phrases.lexical import Vocabulary

FROZEN_FIRST_PARTS = frozenset(
    """авто адрес адъюнкт аккаунт альт альфа ампер арт аудио бар бас бета бизнес бит бланк
    блиц блок блюз бокс бренд бэк вакуум ватт веб видео вики вице вольт гала гамма гей
    генерал гольф горе гранд гросс гугл дата дельта джаз дизайн дизель диск допинг дресс
    дубль жар ивент имидж интернет кавер камер капитан караоке кибер кино клиент код колл
    компакт комьюнити конгресс контакт контент контр конференц корн краш крем креп кросс кэш
    лайф лейб либерал лорд лос лофт люмпен макси марш масс мастер матч медиа меццо микро
    мини мюзик нано национал нью обер онлайн оригинал офис офлайн оффлайн панк пиар пилот
    плац плащ поп прайм прайс премиум премьер пресс прима продакт промо риск ритм рок рэп
    сан санкт секс сен сент сервис сет скан смарт смс спа спам спорт стартап стоп стресс
    супер тайм тест топ траст трейд трек тренд унтер усть факс фан фейс фитнес флаг флеш
    флэш фокус фолк форс фото френд фронт хит хост царь чат чек чудо шеф шорт шоу шри штаб
    штрих эконом экс экспресс экстра экстрим экшн эскорт эхо яндекс яхт""".split()
)
"""Nouns that do not decline as the first part of a compound."""
_DESCRIBED_LAST_PARTS = frozenset(
    """агентство администратор аналитик архитектор бар бюро группа дизайнер директор зал зона
    индустрия инженер клуб код компания консультант контроль координатор менеджер менеджмент
    модель оператор отдел панель план платформа повар приложение программист продюсер проект
    разработчик редактор сервер сервис система специалист студия терапия технология тренер файл
    фестиваль форум холл центр""".split()
)
"""Nouns that any name of a thing may describe, and then stays as it is: кредит-менеджеру."""
_FIXED_TAILS = ("на-", "над-", "под-", "в-", "у-", "сюр-", "ам-", "апон-", "то", "либо", "нибудь")

_is_ordinal = re.compile(r"(\d+)-([а-я]{1,3})", re.IGNORECASE).fullmatch
_names_a_person = re.compile("(ик|ист|лог|тель)$").search
_ORDINAL_ENDINGS = {
    ("Sing", "Masc"): "й го му й м м".split(),
    ("Sing", "Neut"): "е го му е м м".split(),
    ("Sing", "Fem"): "я й й ю й й".split(),
    ("Plur", ""): "е х м е ми х".split(),
}
_RARER = -0.5


def read(text: str, vocabulary: "Vocabulary") -> list[Nominal]:
    if match := _is_ordinal(text):
        if ordinals := _ordinals(text, *match.groups()):
            return ordinals
        if len(match[2]) < 3:  # a cardinal with its ending, such as 5-ти
            return []
    first, _, rest = text.partition("-")
    if not first or first.lower() == "пол":
        return []
    if _is_fixed_tail(rest):
        nouns = [each for each in vocabulary.nominals(first) if each.role not in PERSON_ROLES]
        if len(first) <= 2 or not nouns:  # Ту-154, Ан-2
            return [unchanging(text, Role.NOUN, Agreement())]
        return [
            each._replace(decline=functools.partial(_decline_first, each, rest)) for each in nouns
        ]
    firsts = vocabulary.nominals(first)
    nominals = []
    for last in vocabulary.nominals(rest):
        if last.role in PERSON_ROLES and first[0].isupper():
            continue  # a double name, which has its own rules
        partner = best(
            [each for each in firsts if _declines_with(first, each, rest, last, vocabulary)]
        )
        if partner:
            stands_in = partner.stands_in._replace(
                case=last.stands_in.case or partner.stands_in.case
            )
            decline = functools.partial(_decline_both, partner, last)
            score = (partner.score + last.score) / 2
            nominals.append(Nominal(partner.role, stands_in, score, partner.lemma, decline))
        else:
            decline = functools.partial(_decline_last, first, last)
            nominals.append(last._replace(score=last.score + 4 * _RARER, decline=decline))
    return nominals


def read_pairs(text: str, vocabulary: "Vocabulary") -> list[Nominal]:
    """Only the readings in which both parts decline."""
    return [
        each
        for each in read(text, vocabulary)
        if getattr(each.decline, "func", None) is _decline_both
    ]


def _is_fixed_tail(rest: str) -> bool:
    lower = rest.lower()
    is_prepositional = any(
        lower == tail or (tail[-1] == "-" and lower.startswith(tail)) for tail in _FIXED_TAILS
    )
    return (
        is_prepositional
        or not re.search("[а-яё]{2}$", lower)
        or (rest.isupper() and len(rest) <= 3)
    )


def _declines_with(
    text: str, first: Nominal, rest: str, last: Nominal, vocabulary: "Vocabulary"
) -> bool:
    case = first.stands_in.case
    if (
        first.role not in (Role.NOUN, Role.THING_NAME)
        or not case
        or last.stands_in.case not in (case, "")
    ):
        return False
    if last.role is Role.ADJECTIVE:  # Каменск-Уральский
        return (
            text[0].isupper()
            and not text.endswith(("о", "е"))
            and text.lower() not in FROZEN_FIRST_PARTS
            and bool(first.stands_in.joined(last.stands_in))
        )
    if text.lower() in FROZEN_FIRST_PARTS:
        return False
    if text.lower() != first.lemma:
        return vocabulary.is_known(text) or bool(_names_a_person(first.lemma))
    if first.lemma.endswith("инг"):
        return False
    if not vocabulary.is_known(text):
        return bool(_names_a_person(first.lemma))
    if first.stands_in.animacy == "Anim":
        return True
    is_foreign_name = rest[0].isupper() and not rest.isupper()  # Кара-Балта
    return not is_foreign_name and not (
        first.stands_in.gender == "Masc" and last.lemma in _DESCRIBED_LAST_PARTS
    )


def _decline_first(first: Nominal, rest: str, wanted: Agreement) -> str | None:
    form = first.decline(wanted)
    return form and f"{form}-{rest}"


def _decline_last(first: str, last: Nominal, wanted: Agreement) -> str | None:
    form = last.decline(wanted)
    return form and f"{first}-{form}"


def _decline_both(first: Nominal, last: Nominal, wanted: Agreement) -> str | None:
    """The first noun rules: город-герой is a thing, and дед-мороз a person."""
    own = first.stands_in
    second = wanted._replace(gender=own.gender, animacy=own.animacy)
    if wanted.number == own.number:  # часы-будильник
        second = second._replace(number=last.stands_in.number or wanted.number)
    shows_animacy = second.number == "Plur" or (
        last.stands_in.gender == "Masc" and not last.lemma.endswith(("а", "я"))
    )
    if (
        wanted.case == "Acc"
        and shows_animacy
        and last.role is Role.NOUN
        and own.animacy != last.stands_in.animacy
    ):
        second = second._replace(case="Gen" if own.animacy == "Anim" else "Nom")
    left = first.decline(wanted)
    right = last.decline(second) or last.decline(second._replace(number=last.stands_in.number))
    return left and right and f"{left}-{right}"


def _ordinals(text: str, digits: str, ending: str) -> list[Nominal]:
    """21-й, or with a longer ending, 21-ый."""
    short = re.sub("^[аоеуыияь]+(?=.)", "", ending.lower())
    is_decade = digits.endswith("0") and len(digits) > 1
    nominals = []
    for (number, gender), endings in _ORDINAL_ENDINGS.items():
        for case, own in zip(CASES, endings, strict=True):
            if own == short:
                stands_in = Agreement(case, number, gender)
                score = 0 if (number == "Plur") == is_decade and gender != "Neut" else _RARER
                decline = functools.partial(_decline_ordinal, text, digits, short)
                nominals.append(Nominal(Role.ADJECTIVE, stands_in, score, f"{digits}-й", decline))
    return nominals


def _decline_ordinal(text: str, digits: str, own_ending: str, wanted: Agreement) -> str | None:
    gender = "" if wanted.number == "Plur" else wanted.gender or "Masc"
    case = plain_case(wanted.case)
    if case == "Acc" and wanted.animacy == "Anim" and gender in ("", "Masc"):
        case = "Gen"
    if case not in CASES:
        return None
    ending = _ORDINAL_ENDINGS[wanted.number, gender][CASES.index(case)]
    if ending == own_ending and len(text) == len(digits) + 1 + len(ending):
        return text
    return f"{digits}-{ending.upper() if text.isupper() else ending}"
