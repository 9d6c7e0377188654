"""Which punctuation ends a sentence: the first rule that applies to a stop decides."""

import bisect
from collections.abc import Callable, Iterator

from kuzdra.text.stops import DASHES, STOPS, IsSpaced, Stop, may_end_sentence
from kuzdra.text.tokens import Cutter

_NEVER_FIRST = frozenset(",;:)]»")
_NEVER_NAMES = frozenset(["ADP", "ADV", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"])
_LONGEST_UNLISTED_ABBREVIATION, _LONGEST_ITEM_NUMBER = 4, 2


def nothing_can_start(stop: Stop) -> bool:
    """и т. д., а также"""
    return not stop.following or stop.following in _NEVER_FIRST


def opens_the_sentence(stop: Stop) -> bool:
    """…И вот он пришёл"""
    return stop.at == stop.first and stop.mark[-1] not in "!?"


def emoji_is_a_bullet(stop: Stop) -> bool:
    """Скидки! | ✅Доставка"""
    return (
        another_stop_follows(stop)
        and stop.following[-1] not in STOPS
        and stop.is_spaced(stop.start)
        and not stop.is_spaced(stop.start + 1)
        and stop.forms[stop.start + 1][:1].isupper()
    )


def another_stop_follows(stop: Stop) -> bool:
    """Отлично! 😀"""
    return not stop.following[0].isalnum() and may_end_sentence(stop.following)


def dash_clings(stop: Stop) -> bool:
    """Шумерский язык.— М.: Наука"""
    return stop.following in DASHES and not stop.is_spaced(stop.start)


def link_follows(stop: Stop) -> bool:
    """Заходите! https://example.org"""
    return "://" in stop.following and stop.cutter.conventions.links_trail


def hashtag_follows(stop: Stop) -> bool:
    """Заходите! #лето"""
    return stop.following[0] == "#" and len(stop.following) > 1


def year_follows(stop: Stop) -> bool:
    """Петров А. (1999)"""
    return stop.following == "(" and stop.word[:1].isdigit()


def smile_closes(stop: Stop) -> bool:
    """Отлично 😀 | Спасибо. 😀 | до завтра"""
    after_stop = stop.before[-1:] in STOPS and stop.word[:1].isalpha()
    return is_smile(stop) and (stop.has_capital or after_stop)


def is_smile(stop: Stop) -> bool:
    """Купила 🍎 и груши"""
    return stop.mark[-1] not in STOPS


def year_opens(stop: Stop) -> bool:
    """2016 m. Dėl audros"""
    is_near_start = stop.at <= stop.first + 2 and stop.forms[stop.first] == stop.before
    return bool(stop.abbreviation) and is_near_start and stop.before.isdigit()


def common_word_follows_abbreviation(stop: Stop) -> bool:
    """в 1961 г. | Потом"""
    abbreviation, word = stop.abbreviation, stop.word
    if not abbreviation or not stop.has_capital or (word.isupper() and len(word) > 1):
        return False
    classes = stop.cutter.parts_of_speech(word)
    if len(abbreviation) == 1 and abbreviation.isupper():  # витамин Д. | Он, but А. Блок
        return len(word) > 1 and bool(classes) and _NEVER_NAMES.issuperset(classes)
    is_common = bool(classes) and "PROPN" not in classes
    return is_common and not stop.cutter.is_title(stop.before, abbreviation)


def is_abbreviation(stop: Stop) -> bool:
    """в г. Тверь"""
    return bool(stop.abbreviation)


def numbers_an_item(stop: Stop) -> bool:
    """1. Позвонить маме, or 1). Позвонить"""
    number = stop.forms[stop.first]
    is_alone = stop.at == stop.first + (2 if stop.dotted_word == ")" else 1)
    return bool(stop.dotted_word) and is_alone and (number[0].isdigit() or not number.strip("IVX"))


def numbers_an_inner_item(stop: Stop) -> bool:
    """Выберите: 1.Тайга 2.Степь"""
    is_small = stop.dotted_word.isdigit() and len(stop.dotted_word) <= _LONGEST_ITEM_NUMBER
    return is_small and not stop.is_spaced(stop.start)


def is_second_initial(stop: Stop) -> bool:
    """А. Я. Петров, where Я is also a word; t. y. Vilniuje"""
    word = stop.dotted_word
    return len(word) == 1 and word.isalpha() and stop.forms[stop.at - 2][-1:] == "."


def capital_follows(stop: Stop) -> bool:
    """Уже поздно. | Пора спать"""
    return stop.has_capital


def word_may_be_clipped(stop: Stop) -> bool:
    """Оформите налог. вычет: a writer who opens with a capital would have used one here too"""
    word, uses_capitals = stop.dotted_word, stop.forms[stop.first][0].isupper()
    is_doubtful = uses_capitals and word.isalpha() and stop.following[0].islower()
    return is_doubtful and stop.cutter.may_be_clipped(word, stop.following)


def short_word_is_known(stop: Stop) -> bool:
    """вот и дом. | пришли"""
    word = stop.dotted_word
    is_known = word_is_short(stop) and len(word) > 1 and bool(stop.cutter.parts_of_speech(word))
    return is_known and stop.is_spaced(stop.start)


def word_is_short(stop: Stop) -> bool:
    """по соц. сетям"""
    return stop.dotted_word.isalpha() and len(stop.dotted_word) <= _LONGEST_UNLISTED_ABBREVIATION


def narrator_goes_on(stop: Stop) -> bool:
    """— Стой! — крикнул он"""
    return stop.word[:1].islower() and (stop.is_closed or stop.is_opened)


def trails_off(stop: Stop) -> bool:
    """Ну... не знаю"""
    return ".." in stop.mark or "…" in stop.mark or stop.before == stop.mark == "."


def space_follows(stop: Stop) -> bool:
    """снег растаял. | стало тепло"""
    return stop.is_spaced(stop.start)


_ENDS, _GOES_ON = True, False
_RULES: list[tuple[Callable[[Stop], bool], bool]] = [
    (nothing_can_start, _GOES_ON),
    (opens_the_sentence, _GOES_ON),
    (emoji_is_a_bullet, _ENDS),
    (another_stop_follows, _GOES_ON),
    (dash_clings, _GOES_ON),
    (link_follows, _GOES_ON),
    (hashtag_follows, _GOES_ON),
    (year_follows, _GOES_ON),
    (smile_closes, _ENDS),
    (is_smile, _GOES_ON),
    (year_opens, _GOES_ON),
    (common_word_follows_abbreviation, _ENDS),
    (is_abbreviation, _GOES_ON),
    (numbers_an_item, _GOES_ON),
    (numbers_an_inner_item, _GOES_ON),
    (is_second_initial, _GOES_ON),
    (capital_follows, _ENDS),
    (word_may_be_clipped, _GOES_ON),
    (short_word_is_known, _ENDS),
    (word_is_short, _GOES_ON),
    (narrator_goes_on, _GOES_ON),
    (trails_off, _GOES_ON),
    (space_follows, _ENDS),
]


def ends_sentence(stop: Stop) -> bool:
    for applies, verdict in _RULES:
        if applies(stop):
            return verdict
    return _GOES_ON


def _is_beyond_doubt(cutter: Cutter, forms: list[str], at: int) -> bool:
    """Most stops are a dot between two plain words, as in "поздно. Пора", and need no rules."""
    word, following = forms[at - 1], forms[at + 1]
    is_between_words = forms[at] == "." and word[1:].islower() and following[:1].isupper()
    return is_between_words and not cutter.is_abbreviation(forms[at - 2], word, following)


def sentence_starts(
    cutter: Cutter, forms: list[str], is_spaced: IsSpaced, stops: list[int], fixed: list[int]
) -> Iterator[int]:
    """The sentences that begin after the tokens at `stops`, beside the `fixed` starts.

    An empty form follows the last token.
    """
    first = 0
    for at in stops:
        if _is_beyond_doubt(cutter, forms, at):
            yield (first := at + 1)
        elif forms[at + 1] and at >= first:
            first = max(first, fixed[bisect.bisect(fixed, at) - 1])
            stop = Stop(cutter, forms, is_spaced, first, at)
            if ends_sentence(stop):
                yield (first := stop.start)
