import pickle

import pytest

import kuzdra


def test_analyze_ranks_all_readings(ru):
    readings = ru.analyze("стали")
    assert (readings[0].lemma, readings[0].upos, readings[0].is_known) == ("стать", "VERB", True)
    assert {r.feats["Case"] for r in readings if r.lemma == "сталь"} == {
        "Gen",
        "Dat",
        "Loc",
        "Nom",
        "Acc",
    }
    shares = [r.probability for r in readings]
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1)


def test_analyze_guesses_a_whole_paradigm(ru):
    best = ru.analyze("бокрёнка")[0]
    assert (best.lemma, best.is_known) == ("бокренок", False)
    assert "бокрятами" in [form.text for form in best.paradigm]
    assert pickle.loads(pickle.dumps(best)).paradigm == best.paradigm


@pytest.mark.parametrize("text", ["", "123", "?", "\ud800", "я" * 10_000])
def test_what_is_no_word_has_no_reading(ru, text):
    assert ru.analyze(text) == []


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
        ("еж", "Case=Nom", "ёж"),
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


@pytest.mark.parametrize(
    "text",
    [
        "шмуська like картинка\nИП\tпредприниматель\tNOUN\tAbbr=Yes\n",
        "\ufeffform;lemma;upos;feats\r\n;;;\r\n"
        "шмуська;like;картинка;\r\n ИП ; предприниматель ;NOUN;Abbr=Yes",
        '# ours\n\nшмуська like картинка,,,\n"ИП","предприниматель","noun","Abbr=Yes"\n',
        "Lemma,Word,POS,Note,Like,Feats\n,шмуська,,new,картинка,\n"
        "предприниматель,ИП,NOUN,checked,,Abbr=Yes\n",
        "  шмуська   like  картинка \nИП предприниматель NOUN Abbr=Yes\n",
    ],
)
def test_user_dictionary(tmp_path, text):
    (tmp_path / "words.csv").write_bytes(text.encode())
    tagger = kuzdra.load("ru", dictionary=tmp_path / "words.csv")
    (tmp_path / "words.csv").unlink()
    for each in (
        tagger,
        pickle.loads(pickle.dumps(tagger)),
        kuzdra.Tagger.from_bytes(tagger.to_bytes()),
    ):
        firm, *_, word = each("ИП работает без шмусек")
        assert (firm.lemma, firm.upos, firm.feats) == ("предприниматель", "NOUN", {"Abbr": "Yes"})
        assert each.analyze("ИП")[0].lemma == "предприниматель"
        assert each.inflect("шмуська", "Case=Ins") == "шмуськой"
        assert each("без шмуськи")[1].is_known
        assert word.upos == "NOUN"


def test_a_partial_tag_leaves_the_rest_to_the_context(tmp_path):
    (tmp_path / "words.txt").write_text("стали сталь NOUN\n", encoding="utf-8")
    token = kuzdra.load("ru", dictionary=tmp_path / "words.txt")("Дни стали короче")[1]
    assert (token.upos, token.lemma, token.feats["Gender"]) == ("NOUN", "сталь", "Fem")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("админка", "expected a form"),
        ("админка like кртнк", "does not know"),
        ("админ like картинка", "does not end in"),
        ("кек кек NOUNS", "no part of speech"),
        ("кек кек NOUN Case", "features must look like"),
        ("лол смех", "contradicts"),
    ],
)
def test_a_bad_dictionary_line_is_named(tmp_path, line, message):
    (tmp_path / "words.txt").write_text(f"лол лол INTJ\n{line}\n", encoding="utf-8")
    with pytest.raises(kuzdra.InputError, match=f"words.txt:2: .*{message}"):
        kuzdra.load("ru", dictionary=tmp_path / "words.txt")
