import pytest
from conftest import output, refusal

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
        # Features that were not named stay, and so does the part of speech.
        ("пишет", "Gender=Fem", "пишет"),
        ("писали", "Gender=Fem", "писали"),
        ("писал", "Person=1", "писал"),
        ("прочитать", "Tense=Pres", None),
        ("читать", "Case=Dat", None),
        ("печь", "Number=Plur", "печи"),
        ("прочитанный", "VerbForm=Inf", "прочитать"),
        # A word that has the form already comes back as it is.
        ("годе", "Case=Loc", "годе"),
        ("книги", "Case=Gen", "книги"),
        ("книги", "Number=Sing", "книга"),
        ("Дон", "Case=Loc2", "Дону"),
        # Unknown words
        ("моктейли", "Case=Nom|Number=Plur", "моктейли"),
        ("онигири", "Case=Ins", "онигири"),
        ("дедлок", "Case=Gen", "дедлока"),
        ("техлид", "Case=Acc", "техлида"),
        ("загуглил", "Gender=Fem", "загуглила"),
        ("Google", "Case=Dat", "Google"),
        ("?", "Case=Dat", None),
        ("", "Case=Dat", None),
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
    assert en.inflect(en("The mice ran.")[1], "Number=Sing") == "mouse"
    assert lt.inflect("grybas", "Case=Loc|Number=Plur") == "grybuose"
    with pytest.raises(kuzdra.InputError, match="Russian"):
        en.agree("mouse", 2)
    with pytest.raises(kuzdra.InputError, match="Russian"):
        en("Two mice").phrases  # noqa: B018


@pytest.mark.parametrize(
    ("word", "feats", "form"),
    [
        ("mouse", "Number=Plur", "mice"),
        ("wolf", "Number=Plur", "wolves"),
        ("talk", "Number=Plur", "talks"),
        ("see", "Tense=Past", "saw"),
        ("see", "Tense=Past|VerbForm=Part", "seen"),
        ("take", "Number=Sing|Person=3|Tense=Pres", "takes"),
        ("prefer", "Tense=Past", "preferred"),
        ("shrug", "VerbForm=Ger", "shrugging"),
        ("blorp", "Tense=Past", "blorped"),
        ("beautiful", "Degree=Cmp", None),
        ("quickly", "Number=Plur", None),
        ("cup of tea", "Number=Plur", "cups of tea"),
        ("this red box", "Number=Plur", "these red boxes"),
        ("a cat", "Number=Plur", None),
    ],
)
def test_english_forms(en, word, feats, form):
    assert en.inflect(word, feats) == form


@pytest.mark.parametrize(
    ("word", "feats", "form"),
    [
        ("gatvė", "Case=Acc", "gatvę"),
        ("gatvės", "Case=Dat|Number=Plur", "gatvėms"),
        ("rašyti", "Number=Sing|Person=1|Tense=Pres", "rašau"),
        ("programuoti", "Mood=Imp|Number=Sing", "programuok"),
        ("generalinis direktorius", "Case=Dat", "generaliniam direktoriui"),
        ("Jonas", "Case=Voc", "Jonai"),
    ],
)
def test_lithuanian_forms(lt, word, feats, form):
    assert lt.inflect(word, feats) == form


def test_a_trained_model_makes_the_forms_that_its_treebank_lacks(toy):
    tagger = kuzdra.load(toy / "toy.kuzdra")
    assert tagger.inflect("zuzaka", "Case=Acc") == "zuzakun"
    assert tagger.inflect("barakti", "Tense=Past") == "barakovo"  # a lemma that is never a form


def test_a_reading_keeps_its_lexeme(ru):
    noun = next(each for each in ru.analyze("стали") if each.feats.get("Number") == "Sing")
    assert ru.inflect(noun, "Case=Ins") == "сталью"
    assert ru.agree(noun, 5) == "сталей"
    assert ru.inflect(ru.analyze("врач-космонавт")[0], "Case=Gen") == "врача-космонавта"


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
        pytest.param("рубль", 10**400 + 2, "Nom", "рубля", id="huge"),
        ("часовой", 2, "Nom", "часовых"),
        ("столовая", 3, "Nom", "столовые"),
        ("онигири", 5, "Nom", "онигири"),
        ("непрочитанное письмо", 2, "Nom", "непрочитанных письма"),
        ("новая книга", 2, "Nom", "новые книги"),
        ("активный пользователь", 21, "Acc", "активного пользователя"),
        ("рабочий день", 3, "Dat", "рабочим дням"),
        ("кубический метр", 1.5, "Nom", "кубического метра"),
        ("товар в корзине", 7, "Nom", "товаров в корзине"),
        ("счёт-фактура", 5, "Nom", "счетов-фактур"),
        ("файл загружен", 5, "Nom", None),
        ("быстро", 5, "Nom", None),
        ("", 5, "Nom", None),
    ],
)
def test_agree(ru, word, number, case, form):
    assert ru.agree(word, number, case) == form


def test_the_command_agrees():
    assert output("agree", "новое сообщение", "1 002", "-m", "ru", "--case", "Dat") == (
        "новым сообщениям\n"
    )
    assert "expected a number" in refusal("agree", "рубль", "пять", "-m", "ru")
