import itertools
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kuzdra


@pytest.mark.parametrize(
    ("model", "marked"),
    [
        ("ru", "кто-нибудь по-русски из-за тёмно-синий Санкт-Петербург 90-х"),
        ("ru", "тихо|-|тихо девушка|-|пилот он|-|то 10|-|15"),
        ("ru", "чат-бот экс-министра Ту-154 б/у Калач-на-Дону км/ч COVID-19 3D-принтер"),
        ("ru", "ЧАТ-БОТ ЭКС-МИНИСТРА ТУ-154 Б/У КАЛАЧ-НА-ДОНУ"),
        ("ru", "фитнес-клубом бета-версия пицца-бара ил-76 комсомольск-на-амуре ж/д кол-во"),
        ("ru", "девушке|-|пилоту апрель|-|май и|/|или 2001|-|2004|гг. 2|-|3-комнатная"),
        ("ru", "Слушаю|-|с|. ДА|-|С кто-то|-|с тс-с дай|-|ка нач-ка он|-|де всё-таки витамин-С"),
        ("ru", "10|км 5|минут 90х 2ой 12а мини-альбом еле-еле чудо-печка Формулы-1 сезоне|-|2004"),
        ("ru", "юр. адрес|, тех. поддержка|, междунар. связи"),
        ("ru", "_|важные|_ __|по-моему|__|, **|да|** ~~|нет|~~ `|snake_case|` @_ivan_"),
        ("ru", "т.|д. 5|кг 3,14 12:30 01.02.2020 № 5 100|%"),
        ("ru", "Я думал о нем|."),
        ("ru", "«|Да|»|, ну|?! да|... нет|)))"),
        ("ru", "(|см. https://example.org/a_(b)?c=1|)|, ivan.p@example.org|."),
        ("ru", "#лето|#море @ivan :-) ура|🎉🎉👍🏽 🇱🇹 👨‍👩‍👧|дом example.ru|."),
        ("en", "I|'m sure it|’s Bob|'s|, do|n't you|? can|not"),
        ("en", "U.S. Dr. well|-|known e-mail $|5.50 C++"),
        ("en", "_|really|_ AT&T w/o and|/|or `|Vec|`|s"),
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
        ("ru", "Нужен спец. заказ для физ. лиц и мед. центра за 2019гг. целиком."),
        ("ru", "Завод им. Кирова стоит в г. Старый Оскол, ул. Новая, д. 4, у с. Красное."),
        ("ru", "Коровкина (род. 4 мая) ловит рыб длиной 61 см. |Взрослые крупнее."),
        ("ru", "Он сказал: «Пора. » |Выберите: 1.Тайга 2.Степь"),
        ("lt", "2016 m. Dėl audros žaidė Ch. Ronaldo, t. y. Portugalijos puolėjas."),
        ("en", "well . . . maybe later"),
        ("ru", "Оформите налог. вычет за раб. место."),
        ("ru", "Я горжусь им. |Петров тоже."),
        ("ru", "купили дом. |теперь живём"),
        ("ru", "Извольте-с. |Сейчас принесу."),
        ("ru", "Пейте витамин Д. |Он нужен всем."),
        ("ru", "_Уже поздно._ |**Пора спать.**"),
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


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n   "])
@pytest.mark.parametrize(
    ("model", "broken", "whole"),
    [
        ("ru", "Мы прочли все сло-|ва вслух.", "Мы прочли все слова вслух."),
        ("ru", "МЫ ЧИ-|ТАЛИ, а по-|том за-|гуглили.", "МЫ ЧИТАЛИ, а потом загуглили."),
        ("ru", "Там кто-|то из Санкт-|Петер-|бурга.", "Там кто-то из Санкт-Петербурга."),
        ("ru", "Наш чат-|бот знает о Ту-|154 всё.", "Наш чат-бот знает о Ту-154 всё."),
        ("ru", "Боль\u00ad|шая маши¬|на.", "Большая машина."),
        ("ru", "Это теле-|и радиопередачи.", "Это теле- и радиопередачи."),
        ("en", "A well-|known govern-|ment does-|n't.", "A well-known government doesn't."),
        ("lt", "Visi klau-|sė profe-|soriaus.", "Visi klausė profesoriaus."),
    ],
)
def test_words_hyphenated_across_lines(request, model, broken, whole, line_end):
    tagger, text = request.getfixturevalue(model), broken.replace("|", line_end)
    doc, expected = tagger(text), tagger(whole)
    assert (doc.forms, doc.tags, doc.lemmas) == (expected.forms, expected.tags, expected.lemmas)
    assert len(doc.sentences) == 1
    assert doc[-1].end == len(text)


def test_a_broken_word_spans_its_line_break(ru):
    token = ru("Все «сло-\r\nва».")[2]
    assert (token.text, token.form, token.start, token.end) == ("сло-\r\nва", "слова", 5, 13)


@pytest.mark.parametrize("model", ["ru", "en"])
def test_words_of_the_users_dictionary_are_one_token(tmp_path, model):
    words = ["A/B-тест", "он-то", "Yahoo!", ".NET", "н.э.", "cannot", "K+", "COVID-19"]
    path = tmp_path / "words.tsv"
    path.write_text("".join(f"{word}\tmine\tNOUN\n" for word in words), encoding="utf-8")
    tagger = kuzdra.load(model, dictionary=path)
    for word in words:
        doc = tagger(f"1 {word} ({word}), 2")
        assert doc.forms == ["1", word, "(", word, ")", ",", "2"]
        assert doc[1].lemma == "mine"


AWKWARD = st.sampled_from(
    [
        *" \n\r\t.-'’@#:/()!?,\0\u200d\u00ad\u0301\ud800😀5",
        "don't",
        "-\n",
        "_",
        "т",
        "кто-то",
        "www.",
        "A",
        "ß",
    ]
)


@pytest.mark.parametrize("model", ["ru", "en", "lt"])
@given(text=st.lists(AWKWARD | st.characters(), max_size=40).map("".join))
def test_every_visible_character_is_in_one_token(ru, en, lt, model, text):
    doc = {"ru": ru, "en": en, "lt": lt}[model](text)
    assert all(t.text == text[t.start : t.end] and t.form and t.lemma for t in doc)
    assert all(t.form == t.text or len(t.text.splitlines()) > 1 for t in doc)
    edges = [0, *(edge for t in doc for edge in (t.start, t.end)), len(text)]
    assert edges == sorted(edges)
    gaps = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf", "Cn") for c in gaps)
    assert list(itertools.chain(*doc.sentences)) == list(doc)
    assert all(doc.sentences)


@pytest.mark.parametrize(
    "unit",
    [
        "я",
        "е",
        ".",
        "-",
        "(",
        "\u0301",
        "а-",
        "a.",
        "a@",
        "1,",
        "😀",
        "'s",
        "я-с-",
        "a_",
        "1-",
        "1,5-",
        "a'",
    ],
)
def test_long_runs_are_tagged(ru, en, unit):
    text = unit * (20_000 // len(unit))
    for tagger in (ru, en):
        assert "".join(tagger(text).forms) == text
