import pickle

import pytest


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


@pytest.mark.parametrize(
    ("text", "lemma", "upos"),
    [
        ("123", "123", "NUM"),
        ("?!", "?!", "PUNCT"),
        ("%", "%", "SYM"),
        ("😀", "😀", "SYM"),
        ("iPhone", "iPhone", "X"),
        ("", "", "X"),
        ("\ud800", "\ud800", "SYM"),
    ],
    ids=ascii,
)
def test_every_token_has_a_reading(ru, text, lemma, upos):
    (reading,) = ru.analyze(text)
    assert (reading.lemma, reading.upos, reading.is_known) == (lemma, upos, False)
    assert [form.text for form in reading.paradigm] == [text]


def test_a_huge_token_has_a_reading(ru):
    assert len(ru.analyze("я" * 10_000)[0].lemma) >= 9_990


def test_a_features_values_are_sorted(ru):
    assert "Exc,Int,Rel" in {reading.feats.get("PronType") for reading in ru.analyze("что")}


def test_a_reading_pickles_small(ru):
    reading = ru.analyze("сталью")[0]
    assert len(pickled := pickle.dumps(reading)) < 5000
    assert ru.inflect(pickle.loads(pickled), "Case=Gen") == "стали"
