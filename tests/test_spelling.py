"""`doc.spelling` and `token.spelling`: ё comes back, and nothing else changes."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st


def stripped(text):
    return text.replace("ё", "е").replace("Ё", "Е")


@pytest.mark.parametrize(
    "text",
    [
        "Ёж нашёл зелёное ведро, и всё было хорошо.",
        "Все дети пришли, и все книги на месте.",
        "Приходят всё новые и новые люди, а ему всё равно.",
        "Он хочет быть как все.",
        "Мы моем руки в моём доме.",
        "О чём он думает и чем занят? В нём нет страха.",
        "У моей сестры есть две подруги, а мои сёстры живут далеко.",
        "Завтра вы узнаете ответ.",
        "Преступление, совершённое группой лиц. Это совершенный механизм.",
        "Пётр Фёдорович и Алёша смотрят на небо.",
        "Королева не склонна спорить, и результат заметен.",
        "Шёлковый платок лежал на столе, а путёвка в ящике.",
        "Трёхвольтовая батарейка и четырёхнотная тема.",
        "Зелёно-бурый мох, серовато-жёлтый песок и HTTP-обёртка.",
        "Полувесёлый разговор о ресурсоёмких задачах и вертолётостроительном заводе.",
        "Маленький бесёныш вёл себя истерически и грыз легкосплавный диск.",
        "Шмелетков и Гедемин приехали из Дера-Бугти.",
        "ЁЛКА ЕЩЁ ЗЕЛЁНАЯ",
    ],
)
def test_yo_is_restored(ru, text):
    doc = ru(stripped(text))
    assert doc.spelling == text
    assert [token.spelling for token in doc] == [text[token.start : token.end] for token in doc]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeff  Зеленый\tеж\r\n\r\nеще  ", "\ufeff  Зелёный\tёж\r\n\r\nещё  "),
        ("зе\u00adле\u00adный бе\u0301рег", "зе\u00adлё\u00adный бе\u0301рег"),
        ("Он прише\u0301л", "Он пришё\u0301л"),
        ("Он никогда не узна\u0301ет", "Он никогда не узна\u0301ет"),
        ("зeленaя", "зeлёнaя"),  # with a Latin e and a
        ("зелeная", "зелeная"),  # the letter itself is Latin
        ("тре\u0308хколесныи\u0306", "тре\u0308хколёсныи\u0306"),
        ("Всё люди знают про афёру и нёбо", "Всё люди знают про афёру и нёбо"),
        ("https://еще.рф/зеленый #еще еж@еще.рф", "https://еще.рф/зеленый #еще еж@еще.рф"),
        ("", ""),
    ],
)
def test_the_rest_stays_as_written(ru, text, expected):
    assert ru(text).spelling == expected


PIECES = st.sampled_from(["еще", "Все", "ЕЕ", "трех", "е", "ё", "e", "-", " ", "\n", "\u0301", "İ"])


@given(st.lists(PIECES | st.text(max_size=2), max_size=12).map("".join))
def test_only_dots_are_added(ru, text):
    for written, restored in zip(text, ru(text).spelling, strict=True):
        assert written in (restored, stripped(restored))


def test_a_tokens_spelling_is_clean(ru):
    assert [token.spelling for token in ru("Зe\u00adленый бе\u0301рег")] == ["Зелёный", "берег"]


def test_given_tokens_and_pickled_docs(ru):
    doc = pickle.loads(pickle.dumps(ru.tag_tokens([["Еж", "идет"]])))
    assert doc.spelling == "Ёж идёт"


def test_other_languages_are_left_alone(en):
    assert en("Еще a  naïve bee").spelling == "Еще a  naïve bee"
