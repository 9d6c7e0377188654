import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

TEXT = "Мост собран  из стали.\n\nДни стали короче."


def readings(doc):
    return [(t.pos_, str(t.morph), t.lemma_) for t in doc if not t.is_space]


def pipeline(language="ru", **config):
    nlp = spacy.blank(language)
    nlp.add_pipe("kuzdra", config=config)
    return nlp


def test_the_component_gives_what_the_tagger_does(ru):
    doc = pipeline()(TEXT)
    assert readings(doc) == [(t.upos, str(t.feats).strip("_"), t.lemma) for t in ru(TEXT)]
    assert doc[2].pos_ == "SPACE"


def test_batches_and_processes():
    nlp, texts = pipeline(), [TEXT, "", " ", "Реки"] * 5
    expected = [readings(nlp(text)) for text in texts]
    assert list(map(readings, nlp.pipe(texts))) == expected
    assert list(map(readings, nlp.pipe(texts, n_process=2, batch_size=3))) == expected


def test_a_saved_pipeline_holds_the_users_model_and_dictionary(toy, tmp_path):
    shutil.copy(toy / "toy.kuzdra", tmp_path / "m")
    (tmp_path / "words").write_text("nau now ADV\n")
    nlp = pipeline("xx", model=str(tmp_path / "m"), dictionary=str(tmp_path / "words"))
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "m").unlink()
    (tmp_path / "words").unlink()
    doc = spacy.load(tmp_path / "saved")("Baraka nau kelimez")
    assert [t.lemma_ for t in doc] == ["baraka", "now", "kelimti"]


def test_other_pipelines_pay_nothing():
    program = """
import sys, spacy
spacy.blank("en").add_pipe("sentencizer")
assert "kuzdra" in sys.modules and not {"onnxruntime", "dawg"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_doc_is_tagged_alike_beside_any_other():
    nlp, words = pipeline(), "Нет . Реки . Из . Стали . К . Печи . О . Любви . Без . Мыла".split()

    def undivided():
        return Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))

    alone, unmarked = readings(nlp(undivided())), readings(nlp(Doc(nlp.vocab, words)))
    assert alone != unmarked
    assert list(map(readings, nlp.pipe([undivided(), Doc(nlp.vocab, words)]))) == [alone, unmarked]


@pytest.mark.parametrize(("overwrite", "lemma"), [(True, "мост"), (False, "ours")])
def test_overwrite(overwrite, lemma):
    nlp = pipeline(overwrite=overwrite)
    doc = nlp.make_doc("Мосты целы")
    doc[0].lemma_ = "ours"
    assert [(t.lemma_, t.pos_) for t in nlp(doc)] == [(lemma, "NOUN"), ("целый", "ADJ")]


def test_the_pipeline_is_scored():
    nlp = pipeline()
    gold = nlp("Мосты целы")
    gold[0].lemma_ = "мосток"
    scores = nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])
    assert [scores[f"{name}_acc"] for name in ("tag", "pos", "morph", "lemma")] == [1, 1, 1, 0.5]
    assert scores["morph_per_feat"]["Number"]["f"] == 1


def test_loading_obeys_a_changed_config_and_keeps_the_rest(tmp_path):
    for name, lemma in (("first", "интернет"), ("second", "сеть")):
        (tmp_path / name).write_text(f"инет {lemma}\n", encoding="utf-8")
    pipeline(dictionary=str(tmp_path / "first")).to_disk(tmp_path / "saved")
    (tmp_path / "first").unlink()

    def loaded(**config):
        return spacy.load(tmp_path / "saved", config={"components": {"kuzdra": config}})

    def lemmas(nlp):
        return [t.lemma_ for t in nlp("Она любит инет")][::2]

    assert lemmas(loaded(tagset="morphorueval")) == ["он", "интернет"]
    assert lemmas(loaded(dictionary=str(tmp_path / "second"))) == ["она", "сеть"]
    assert lemmas(loaded(dictionary=["инет паутина"])) == ["она", "паутина"]
    tagger = loaded(model="en", careful=True).get_pipe("kuzdra").tagger
    assert (tagger.lemmatize("mice"), tagger.careful) == (["mouse"], True)


def test_the_component_pickles():
    nlp = pipeline(dictionary=[["инет", "интернет"]])
    assert readings(pickle.loads(pickle.dumps(nlp))("инет")) == readings(nlp("инет"))
