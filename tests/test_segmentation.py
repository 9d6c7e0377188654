import itertools
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("model", "marked"),
    [
        ("ru", "кто-нибудь по-русски из-за тёмно-синий Санкт-Петербург 90-х"),
        ("ru", "тихо|-|тихо девушка|-|пилот он|-|то 10|-|15"),
        ("ru", "т.|д. 5|кг 3,14 12:30 01.02.2020 № 5 100|%"),
        ("ru", "Я думал о нем|."),
        ("ru", "«|Да|»|, ну|?! да|... нет|)))"),
        ("ru", "(|см. https://example.org/a_(b)?c=1|)|, ivan.p@example.org|."),
        ("ru", "#лето|#море @ivan :-) ура|🎉🎉👍🏽 🇱🇹 👨‍👩‍👧|дом example.ru|."),
        ("en", "I|'m sure it|’s Bob|'s|, do|n't you|? can|not"),
        ("en", "U.S. Dr. well|-|known e-mail $|5.50 C++"),
        ("lt", "prof|. A|. Jonaitis 2,5"),
    ],
)
def test_tokens(request, model, marked):
    doc = request.getfixturevalue(model)(marked.replace("|", ""))
    assert [t.text for t in doc] == marked.replace("|", " ").split()


@pytest.mark.parametrize(
    ("model", "marked"),
    [
        ("ru", "Уже поздно. |Пора спать! |Ты идёшь?"),
        ("ru", "снег растаял. |стало тепло"),
        ("ru", "Акад. И. П. Павлов жил на ул. Ленина, т. е. рядом."),
        ("ru", "Это было в 1961 г. |Потом он уехал в г. Тверь."),
        ("ru", "Схема дана на рис. 5 ниже."),
        ("ru", "— Стой! — крикнул он. |«Зачем?» |Никто не знал."),
        ("ru", "Ну... не знаю. |Отлично! 😀 |Спасибо"),
        ("ru", "Заходите! https://example.org #лето"),
        ("ru", "Введение\n|Книга написана давно."),
        ("ru", "Купить:\n|- хлеб\n|- молоко\n|1. Позвонить маме"),
        ("ru", "первый абзац\r\n\r\n|второй абзац"),
        ("ru", "Вечером мы долго гуляли\r\nпо старому парку."),
        ("ru", "Ранним утром наш поезд наконец прибыл в\nМоскву."),
        ("ru", "Чайник электрический белый\n|Кружка фарфоровая синяя\n|Ложка чайная"),
        ("en", "Mr. Smith left at 5 p.m. on Friday. |He came back."),
        ("lt", "Kalbėjo prof. A. Jonaitis. |Visi klausė."),
    ],
)
def test_sentences(request, model, marked):
    doc = request.getfixturevalue(model)(marked.replace("|", ""))
    assert [s.text for s in doc.sentences] == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("width", [40, 60, 72, 80, 100])
def test_hard_wrapping_changes_nothing(ru, width):
    text = (
        "В начале осени инженер Пётр Николаевич Соколов, которого в городе знали все, привёз из"
        " Нижнего Новгорода чертежи нового моста через Волгу. Работы начались 15 марта 1908 года"
        " и шли почти без перерыва — зимой и летом, днём и ночью. Мост стоит до сих пор."
    )
    wrapped = ru(textwrap.fill(text, width))
    assert (wrapped.sentence_starts, wrapped.tags) == (ru(text).sentence_starts, ru(text).tags)


AWKWARD = st.sampled_from(
    [*" \n\r\t.-'’@#:/()!?,\0\u200d\u00ad\u0301\ud800😀5", "don't", "т", "кто-то", "www.", "A", "ß"]
)


@pytest.mark.parametrize("model", ["ru", "en", "lt"])
@given(text=st.lists(AWKWARD | st.characters(), max_size=40).map("".join))
def test_every_visible_character_is_in_one_token(ru, en, lt, model, text):
    doc = {"ru": ru, "en": en, "lt": lt}[model](text)
    assert all(t.text == text[t.start : t.end] == t.form != "" and t.lemma for t in doc)
    edges = [0, *(edge for t in doc for edge in (t.start, t.end)), len(text)]
    assert edges == sorted(edges)
    gaps = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf", "Cn") for c in gaps)
    assert list(itertools.chain(*doc.sentences)) == list(doc)
    assert all(doc.sentences)


@pytest.mark.parametrize(
    "unit", ["я", "е", ".", "-", "(", "\u0301", "а-", "a.", "a@", "1,", "😀", "'s"]
)
def test_long_runs_are_tagged(ru, en, unit):
    text = unit * (50_000 // len(unit))
    for tagger in (ru, en):
        assert "".join(tagger(text).forms) == text
