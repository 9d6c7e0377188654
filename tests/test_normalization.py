import pytest


def readings(doc):
    return doc.tags, doc.lemmas


@pytest.mark.parametrize(
    ("model", "written", "clean"),
    [
        ("ru", "Онъ знаетъ, гдѣ домъ большаго человѣка.", "Он знает, где дом большого человека."),
        ("ru", "Ѳедоръ читалъ ея послѣдніе разсказы.", "Федор читал ее последние рассказы."),
        ("ru", "Онѣ однѣ пѣли русскія народныя пѣсни.", "Они одни пели русские народные песни."),
        (
            "ru",
            "Изъ-за синяго моря, хорошаго и безполезнаго",
            "Из-за синего моря, хорошего и бесполезного",
        ),
        ("ru", "ВЪ РОССІИ НѢТЪ СѴНОДА", "В РОССИИ НЕТ СИНОДА"),
        ("ru", "Исторiя мiра, сiе знанiе", "История мира, сие знание"),
        ("ru", "кудряченнаго бокренка нѣтъ", "кудряченного бокренка нет"),
        ("ru", "Повесили об'явление.", "Повесили объявление."),
        ("ru", "B лесу пьют чай c мятой, a не кофе.", "В лесу пьют чай с мятой, а не кофе."),
        ("ru", "Это д`Артаньян.", "Это д'Артаньян."),
        ("en", "I don`t know Bob´s dog, it‘s new.", "I don't know Bob's dog, it's new."),
    ],
)
def test_other_spellings_read_as_the_clean_one(request, model, written, clean):
    tagger = request.getfixturevalue(model)
    assert readings(tagger(written)) == readings(tagger(clean))


@pytest.mark.parametrize(
    "word", ["Чикаго", "благо", "линия", "низкий", "объект", "Лизка", "Wi-Fi", "ХІХ", "рік"]
)
def test_words_that_only_look_old_keep_their_spelling(ru, word):
    assert ru(word)[0].spelling == word


@pytest.mark.parametrize(
    "text", ["Переменная x больше y в два раза.", "Точка a лежит между c и d на прямой p."]
)
def test_lone_latin_letters_stay_latin(ru, text):
    letters = [token for token in ru(text) if token.text.isascii() and token.text.isalpha()]
    assert [token.lemma for token in letters] == [token.text for token in letters] != []


def test_english_numbers_keep_their_endings(en):
    assert en("the 1970s, May 31st, 5kg").forms == [
        "the",
        "1970s",
        ",",
        "May",
        "31st",
        ",",
        "5",
        "kg",
    ]
