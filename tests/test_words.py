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


@pytest.mark.parametrize("text", ["", "123", "?", "\ud800", "я" * 10_000])
def test_what_is_no_word_has_no_reading(ru, text):
    assert ru.analyze(text) == []
