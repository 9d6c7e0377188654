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
