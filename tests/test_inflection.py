import pytest

import kuzdra


@pytest.mark.parametrize(
    ("word", "feats", "form"),
    [
        ("сталь", "Case=Ins|Number=Plur", "сталями"),
        ("человек", {"Number": "Plur"}, "люди"),
        ("кошками", "Case=Dat", "кошкам"),
        ("МОСКВА", "Case=Loc", "МОСКВЕ"),
        ("Нью-Йорк", "Case=Gen", "Нью-Йорка"),
        ("год", "Case=Loc", "году"),
        ("лес", "Case=Loc1", "лесе"),
        ("строить", "Voice=Pass|Tense=Pres|Person=3|Number=Sing", "строится"),
        ("бокрюк", "Number=Plur", "бокрюки"),
        ("лес", "Case=Loc2", "лесу"),
        ("еж", "Case=Nom", "еж"),
        ("елка", "Case=Gen", "ёлки"),
        ("новый", "Gender=Fem|Case=Acc", "новую"),
        ("новый", "Degree=Cmp", "новее"),
        ("высокий", "Degree=Cmp", "выше"),
        ("мой", "Degree=Cmp", None),
        ("читать", "Tense=Past|Gender=Fem", "читала"),
        ("читать", "Mood=Imp|Number=Plur", "читайте"),
        ("читаю", "Person=3", "читает"),
        ("Иванова", "Case=Dat", "Ивановой"),
        ("Иванов", "Gender=Fem", "Иванова"),
        ("Бокрёнкова", "Case=Ins|Gender=Fem", "Бокрёнковой"),
        ("Сергеевна", "Case=Dat", "Сергеевне"),
        ("Шевченко", "Case=Dat", "Шевченко"),
        ("шмякалка", "Case=Gen|Number=Plur", "шмякалок"),
        ("врач-космонавт", "Case=Dat", "врачу-космонавту"),
        ("бизнес-завтрак", "Case=Gen", "бизнес-завтрака"),
        ("ножницы", "Number=Sing", None),
        ("стол", "Tense=Past", None),
        ("стол", "Gender=Fem", None),
        ("прочитать", "Tense=Pres|VerbForm=Fin", None),
    ],
)
def test_inflect(ru, word, feats, form):
    assert ru.inflect(word, feats) == form


def test_inflect_follows_the_reading_in_context(ru):
    noun, verb = ru("Мост из стали.")[2], ru("Дни стали короче.")[1]
    assert ru.inflect(noun, "Case=Ins") == "сталью"
    assert ru.inflect(verb, "Number=Sing|Gender=Fem") == "стала"
    assert ru.inflect(noun, "Tense=Past") is None


def test_inflect_in_other_languages(en, lt):
    assert en.inflect("mouse", "Number=Plur") == "mice"
    assert lt.inflect("grybas", "Case=Loc|Number=Plur") == "grybuose"
    with pytest.raises(kuzdra.InputError, match="Russian"):
        en.agree("mouse", 2)


@pytest.mark.parametrize("feats", ["Case=Instr", "Cas=Ins", "ablt"])
def test_mistyped_features_are_errors(ru, feats):
    with pytest.raises(kuzdra.InputError):
        ru.inflect("стол", feats)


@pytest.mark.parametrize(
    ("word", "number", "case", "form"),
    [
        ("рубль", 1, "Nom", "рубль"),
        ("рубль", 22, "Nom", "рубля"),
        ("рубль", 5, "Nom", "рублей"),
        ("рубль", 112, "Nom", "рублей"),
        ("рубль", 0, "Nom", "рублей"),
        ("рубль", -21, "Nom", "рубль"),
        ("рубль", 1.5, "Nom", "рубля"),
        ("рубль", 5, "Loc", "рублях"),
        ("рубль", 21, "Dat", "рублю"),
        ("год", 2, "Nom", "года"),
        ("год", 5, "Nom", "лет"),
        ("год", 5, "Dat", "годам"),
        ("человек", 5, "Nom", "человек"),
        ("человек", 2, "Nom", "человека"),
        ("ребёнок", 5, "Nom", "детей"),
        ("кошка", 2, "Acc", "кошек"),
        ("кошка", 22, "Acc", "кошки"),
        ("книга", 1, "Acc", "книгу"),
        ("рабочий", 2, "Nom", "рабочих"),
        ("сутки", 5, "Nom", "суток"),
        ("Балл", 3, "Nom", "Балла"),
    ],
)
def test_agree(ru, word, number, case, form):
    assert ru.agree(word, number, case) == form
