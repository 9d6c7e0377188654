"""What Russian abbreviations stand for, and the surroundings that tell their senses apart."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kuzdra.tags import Tag
from kuzdra.words.batch import Word


class Place(NamedTuple):
    """An abbreviation's neighbours as written, the nearest first, without dots at their ends."""

    before: list[str]
    after: list[str]
    has_dot: bool

    @classmethod
    def of(cls, word: Word, before: Sequence[Word], after: Sequence[Word]) -> "Place":
        # A treebank may make the dots tokens of their own.
        has_dot = word.key.endswith(".") or (bool(after) and after[0].key == ".")
        left, right = (
            [each.clean.removesuffix(".") for each in side if each.key != "."] + ["", ""]
            for side in (reversed(before), after)
        )
        return cls(left, right, has_dot)


Test = Callable[[Place], bool]


class Sense(NamedTuple):
    """A full word, and where the abbreviation means it."""

    lemma: str
    applies: Test
    tag: Tag = Tag("NOUN", "Abbr=Yes")


_is_roman = re.compile("[IVXХ]+").fullmatch
_is_year = re.compile(r"(?:.*\D)?(?:1\d|2[01])\d\d(?:-?[а-я]{1,2})?").fullmatch
_is_round = re.compile(r"1[0-8][05]0").fullmatch
_is_month = re.compile("янв|фев|мар|апр|ма[йея]|июн|июл|авг|сен|окт|ноя|дек").match
_AMOUNTS = """тыс млн млрд трлн кв куб пог тысяч тысячи миллионов пол один одна два две три четыре
пять шесть семь восемь девять десять сто двести триста пятьсот ½ ¼""".split()


def anywhere(_: Place) -> bool:
    return True


def with_dot(place: Place) -> bool:
    """гл., where the letters alone may be something else"""
    return place.has_dot


def after(words: str) -> Test:
    """т. д."""
    listed = words.split()
    return lambda place: place.before[0].lower() in listed


def before(words: str) -> Test:
    """кв. м"""
    listed = words.split()
    return lambda place: place.after[0].lower() in listed


def after_number(place: Place) -> bool:
    """200 г, 5 тыс. т"""
    return place.before[0][:1].isdigit() or place.before[0].lower() in _AMOUNTS


def as_unit(place: Place) -> bool:
    """5 м, руб./м"""
    return after_number(place) or place.before[0] == "/"


def before_number(place: Place) -> bool:
    """д. 4, т. II, д. № 4"""
    following = place.after[0]
    return following[:1].isdigit() or following == "№" or bool(_is_roman(following))


def numbered(place: Place) -> bool:
    """ч. 2, but not 10 ч. 30 мин."""
    return before_number(place) and (not after_number(place) or in_citation(place))


def in_citation(place: Place) -> bool:
    """ст. 14 ч. 2"""
    return place.before[1].lower().startswith(("ст", "п", "гл", "т")) and len(place.before[1]) < 8


def in_address(place: Place) -> bool:
    """д. 4, стр. 2"""
    return any(word.lower() in ("д", "дом", "вл", "корп", "к") for word in place.before[:4])


def before_name(place: Place) -> bool:
    """г. Тверь, ст. «Сокол», but not at the end of 5 р. Потом"""
    name = place.after[1] if place.after[0] in ('"', "«") else place.after[0]
    return name[:1].isupper() and not _is_roman(name) and not after_number(place)


def beside_name(place: Place) -> bool:
    """пер. Гоголя, Невский пр."""
    return before_name(place) or place.before[0].istitle()


def as_year(place: Place) -> bool:
    """1974 г., в 988 г., 5 мая 98 г., but not 1500 г муки"""
    number, earlier = place.before[0], place.before[1].lower()
    if _is_year(number):
        return place.has_dot or not _is_round(number)
    if not number[:1].isdigit():
        return False
    is_dated = number.count(".") == 2 or bool(_is_month(earlier)) or before("до н")(place)
    is_round = number.endswith("0") or "," in number
    return is_dated or (place.has_dot and earlier in ("в", "с", "к") and not is_round)


def after_ordinal(place: Place) -> bool:
    """XIX в., 19 в., IV кв."""
    number = place.before[0]
    return bool(_is_roman(number)) or (place.has_dot and number[:1].isdigit())


def as_quarter(place: Place) -> bool:
    """во 2 кв. 2020 года"""
    number = place.before[0].partition("-")[0]
    is_ordinal = number in ("1", "2", "3", "4", "I", "II", "III", "IV")
    return is_ordinal and (not number.isdigit() or bool(_is_year(place.after[0])))


def before_year(place: Place) -> bool:
    """р. 1950"""
    return place.has_dot and bool(_is_year(place.after[0]))


_ADJ, _ADV, _VERB = (Tag(upos, "Abbr=Yes") for upos in ("ADJ", "ADV", "VERB"))
_SO = Tag("ADV", "Abbr=Yes|PronType=Dem")
_THAT = Tag("DET", "Abbr=Yes|PronType=Dem")
_OTHER = Tag("DET", "Abbr=Yes|PronType=Tot")
_LENGTHS = "м км см мм метр метра метров метрах километров километра фут футов миль"
_SPOONS = "л лож ложка ложки ложку ложек ложкой ложками"

SENSES: dict[str, list[Sense]] = {
    "в": [Sense("век", after_ordinal)],
    "г": [
        Sense("год", as_year),
        Sense("грамм", as_unit),
        Sense("город", before_name),
        Sense("год", after("с н тек")),
    ],
    "га": [Sense("гектар", as_unit), Sense("гектар", anywhere)],
    "гл": [Sense("глава", before_number), Sense("главный", with_dot, _ADJ)],
    "гр": [Sense("грамм", as_unit), Sense("гражданин", before_name)],
    "д": [
        Sense("далее", after("т"), _ADV),
        Sense("дом", lambda place: before_number(place) and not after("витамин")(place)),
        Sense("деревня", lambda place: place.has_dot and before_name(place)),
    ],
    "е": [Sense("быть", after("т"), _VERB), Sense("единица", after("у"))],
    "им": [Sense("имя", lambda place: before_name(place) or before_number(place))],
    "к": [
        Sense("как", after("т"), Tag("SCONJ", "Abbr=Yes")),
        Sense("корпус", lambda place: before_number(place) and in_address(place)),
    ],
    "кв": [
        Sense("квадратный", before(_LENGTHS), _ADJ),
        Sense("квартал", as_quarter),
        Sense("квартира", before_number),
        Sense("квартира", after("комн к комнатная комнатную комнатной")),
        Sense("квадратный", after(_LENGTHS), _ADJ),
    ],
    "л": [
        Sense("ложка", after("ст ч")),
        Sense("лошадиный", lambda place: place.has_dot and before("с")(place), _ADJ),
        Sense("литр", as_unit),
        Sense("лист", numbered),
    ],
    "м": [
        Sense("метр", as_unit),
        Sense("метро", lambda place: place.has_dot and before_name(place)),
    ],
    "мин": [Sense("минута", as_unit)],
    "мл": [Sense("миллилитр", as_unit), Sense("младший", with_dot, _ADJ)],
    "н": [
        Sense("наш", before("э"), Tag("DET", "Abbr=Yes|Poss=Yes|PronType=Prs")),
        Sense("называть", after("т"), _VERB),
    ],
    "ок": [Sense("около", before_number, Tag("ADP", "Abbr=Yes"))],
    "п": [
        Sense("подобный", after("т"), _ADJ),
        Sense("пункт", before_number),
        Sense("поселок", lambda place: place.has_dot and before_name(place)),
    ],
    "пер": [Sense("перевод", before("с")), Sense("переулок", beside_name)],
    "пр": [Sense("прочий", after("и"), _OTHER), Sense("проспект", beside_name)],
    "р": [
        Sense("рубль", after_number),
        Sense("рубль", after("т")),
        Sense("рождение", after("г")),
        Sense("родиться", before_year, _VERB),
        Sense("река", lambda place: place.has_dot and before_name(place)),
    ],
    "с": [
        Sense("сила", after("л")),
        Sense("страница", numbered),
        Sense("секунда", lambda place: as_unit(place) and not place.has_dot),
        Sense("страница", lambda place: after_number(place) and place.before[1] in "-–—"),
        Sense("село", before_name),
    ],
    "сек": [Sense("секунда", as_unit), Sense("секунда", with_dot)],
    "см": [Sense("сантиметр", as_unit), Sense("смотреть", anywhere, _VERB)],
    "ст": [
        Sense("столовый", before(_SPOONS), _ADJ),
        Sense("статья", before_number),
        Sense("статья", before("ст")),
        Sense("станция", before("м метро")),
        Sense("станция", before_name),
    ],
    "стр": [
        Sense("строение", lambda place: before_number(place) and in_address(place)),
        Sense("страница", anywhere),
    ],
    "т": [
        Sense("так", before("д п к н наз"), _SO),
        Sense("то", before("е"), Tag("PRON", "Abbr=Yes|PronType=Dem")),
        Sense("тот", before("ч"), _THAT),
        Sense("такой", before("о"), _THAT),
        Sense("тысяча", before("р руб")),
        Sense("том", lambda place: numbered(place) and len(place.after[0]) < 4),
        Sense("тонна", as_unit),
    ],
    "ч": [
        Sense("чайный", before(_SPOONS), _ADJ),
        Sense("число", after("т")),
        Sense("часть", numbered),
        Sense("час", as_unit),
    ],
    "чел": [Sense("человек", as_unit), Sense("человек", with_dot)],
    "э": [Sense("эра", after("н"))],
}
"""By the letters without their dot. The first sense that applies is taken."""

_NOUNS = """
авг:август акад:академик апр:апрель бульв:бульвар вв:век вып:выпуск г-жа:госпожа г-н:господин
гг:год дек:декабрь дер:деревня долл:доллар доц:доцент ед:единица изд:издание
ил:иллюстрация илл:иллюстрация кг:килограмм км:километр кол-во:количество коп:копейка корп:корпус
мг:миллиграмм мес:месяц мкр:микрорайон млн:миллион млрд:миллиард мм:миллиметр наб:набережная
нояб:ноябрь обл:область оз:озеро окт:октябрь пл:площадь пос:поселок пп:пункт прим:примечание
примеч:примечание просп:проспект проф:профессор р-н:район ред:редакция рис:рисунок руб:рубль
сент:сентябрь соч:сочинение табл:таблица тел:телефон тов:товарищ трлн:триллион тыс:тысяча ул:улица
фев:февраль февр:февраль шт:штука экз:экземпляр эт:этаж яз:язык янв:январь
"""
_ADJECTIVES = """
англ:английский бывш:бывший гос:государственный греч:греческий доп:дополнительный исп:испанский
итал:итальянский куб:кубический лат:латинский макс:максимальный междунар:международный нем:немецкий
рус:русский сах:сахарный св:святой тех:технический физ:физический фр:французский франц:французский
эл:электронный юр:юридический
"""
_OF_ONE_SENSE = {
    Tag("NOUN", "Abbr=Yes"): _NOUNS,
    _ADJ: _ADJECTIVES,
    _ADV: "напр:например",
    _VERB: "ср:сравнить",
    _OTHER: "др:другой",
}
for _tag, _pairs in _OF_ONE_SENSE.items():
    for _short, _, _lemma in (pair.partition(":") for pair in _pairs.split()):
        SENSES[_short] = [Sense(_lemma, anywhere, _tag)]
