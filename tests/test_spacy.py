import shutil
import subprocess
import sys

import spacy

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
