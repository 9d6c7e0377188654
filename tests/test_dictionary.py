import pickle

import pytest

import kuzdra


@pytest.mark.parametrize(
    "text",
    [
        "шмуська like картинка\nИП\tпредприниматель\tNOUN\tAbbr=Yes\n",
        "\ufeffform;lemma;upos;feats\r\n;;;\r\n"
        "шмуська;like;картинка;\r\n ИП ; предприниматель ;NOUN;Abbr=Yes",
        '# ours\n\nшмуська like картинка,,,\n"ИП","предприниматель","noun","Abbr=Yes"\n',
        "Lemma,Word,POS,Note,Like,Feats\n,шмуська,,new,картинка,\n"
        "предприниматель,ИП,NOUN,checked,,Abbr=Yes\n",
        "feats,upos,lemma,form,like\nAbbr=Yes,NOUN,предприниматель,ИП,\n,,,шмуська,картинка\n",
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
        ("инет noun", "lemma is missing"),
        ("инет Case=Gen", "no lemma"),
        ("инет like", "model word is missing"),
        ("инет интернет NOUN Case=Gem", "did you mean Gen"),
        ("инет интернет NOUN Colour=Red", "no feature"),
        ("стиральная машинка;like;картинка", "one word"),
    ],
)
def test_a_bad_dictionary_line_is_named(tmp_path, line, message):
    (tmp_path / "words.txt").write_text(f"лол лол INTJ\n{line}\n", encoding="utf-8")
    with pytest.raises(kuzdra.InputError, match=f"words.txt:2: .*{message}"):
        kuzdra.load("ru", dictionary=tmp_path / "words.txt")


def load(tmp_path, text, model="ru"):
    (tmp_path / "words.txt").write_text(text, encoding="utf-8")
    return kuzdra.load(model, dictionary=tmp_path / "words.txt")


@pytest.mark.parametrize(
    ("model", "line", "message"),
    [
        ("ru", "Мой словарь", "a title"),
        ("ru", "Словарь терминов;;", "a title"),
        ("ru", "# ours\nБрындекс 2024;\n;\nспс;спасибо", "a title"),
        ("ru", "Было;Стало", "a header"),
        ("ru", "лемма;синоним", "a header"),
        ("en", "User dictionary", "a title"),
        ("ru", "лол смех\nНижний Новгород", "one phrase"),
        ("en", "lol laugh\nNew York", "one phrase"),
    ],
)
def test_words_that_are_no_entry_are_refused(tmp_path, model, line, message):
    with pytest.raises(kuzdra.InputError, match=f"words.txt:[12]: .*{message}"):
        load(tmp_path, line, model)


def test_entries_that_only_look_like_those_are_kept(tmp_path):
    lines = "Питер Петербург\nрабочих рабочий\nмой мыть\nНижний\tНовгород\n"
    lines += "байк мотоцикл NOUN Style=Slng"
    assert load(tmp_path, lines).lemmatize("Питер, мой Нижний байк") == [
        "петербург",
        "мыть",
        "новгород",
        "мотоцикл",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "спс: спасибо",
        "спс -> спасибо",
        "спс — спасибо",
        'form,lemma,note\nспс,спасибо\u200b,"in chats,\nnot letters"\n',
        "Лемма;Вариант\nспасибо;спс",
        "Мой словарь;\n\nСлово;Лемма;Часть речи\nспс;спасибо;\nСлово;Лемма;Часть речи\n",
    ],
)
def test_ways_to_write_a_form_and_its_lemma(tmp_path, text):
    assert [entry[:3] for entry in load(tmp_path, text, "en").source.dictionary] == [
        ("спс", "спасибо", None)
    ]


def test_capitals_narrow_an_entry():
    en = kuzdra.load(
        "en", dictionary=["IT technology NOUN", "AIDs aid", "YouTube tube", "US usa", "us we"]
    )
    words = "IT It it AIDs AIDS Aids YouTube Youtube youtube US Us".split()
    lemmas = [token.lemma for token in en.tag_tokens([words])]
    assert [word for word, lemma in zip(words, lemmas, strict=True) if lemma == "technology"] == [
        "IT"
    ]
    assert lemmas[3:5] + lemmas[6:8] + lemmas[9:] == ["aid", "aid", "tube", "tube", "usa", "we"]
    assert lemmas[8] != "tube"
    assert [en.analyze(word)[0].lemma for word in ("IT", "It")] == ["technology", "it"]


def test_entries_keep_their_forms_whole():
    ru = kuzdra.load(
        "ru", dictionary=["COVID-19 ковид", "б/у подержанный", "S&P сипи", "вики-ферма like фирма"]
    )
    assert ru.lemmatize("После COVID-19 S&P купил б/у вики-ферму.") == (
        "после ковид сипи купить подержанный вики-ферма".split()
    )


def test_a_new_lexeme_keeps_its_hyphen_and_follows_the_commonest_reading_of_its_model():
    token = kuzdra.load("en", dictionary=["zig-zuzz like talk"])("He zig-zuzzed it.")[1]
    assert (token.text, token.lemma, token.is_known) == ("zig-zuzzed", "zig-zuzz", True)


def test_a_new_lexeme_has_all_its_forms_and_hides_no_word():
    ru = kuzdra.load("ru", dictionary=["шмыглый like смуглый", "ста like мечта"])
    for form in ("шмыглыми", "Шмыглее", "пошмыглее", "шмыглое"):
        assert (ru.analyze(form)[0].lemma, ru.analyze(form)[0].is_known) == ("шмыглый", True)
    assert not ru.analyze("шмыглами")[0].is_known
    assert {reading.lemma for reading in ru.analyze("ста")} >= {"ста", "сто"}


@pytest.mark.parametrize(
    "entries",
    [
        {"thx": "thank you", "NYC": ("city", "PROPN"), "zuzz": "like walk"},
        {"thx": "thank you", "NYC": "city PROPN", "zuzz": ("like", "walk")},
        ["thx;thank you", "# ours", "NYC city PROPN\n", "zuzz like walk"],
        [("thx", "thank you", None), ["NYC", "city", "PROPN", {}], ("zuzz", "like", "walk")],
        [
            {"form": "thx", "lemma": "thank you", "upos": float("nan")},
            {"lemma": "city", "form": "NYC", "upos": "PROPN", "note": 1},
            {"form": "zuzz", "like": "walk"},
        ],
    ],
)
def test_entries_from_python(entries):
    doc = kuzdra.load("en", dictionary=entries)("thx, NYC zuzzed")
    assert doc.lemmas == ["thank you", ",", "city", "zuzz"]
    assert (doc[2].upos, doc[3].is_known) == ("PROPN", True)


@pytest.mark.parametrize("entry", [("thx",), ("thx", b"x"), {"a": "b"}, ("a b", "c"), None])
def test_a_bad_entry_from_python_is_named(entry):
    with pytest.raises(kuzdra.InputError, match="dictionary entry 2"):
        kuzdra.load("en", dictionary=[("lol", "laugh"), entry])
