"""What users saved with an earlier release opens whole. `fixtures/freeze.py` made the files."""

import json
import pickle
import subprocess
from pathlib import Path

import pytest
import spacy
from conftest import toy_treebank

import kuzdra

RELEASED = "9bac493"
FOLDERS = sorted(Path(__file__).parent.glob("fixtures/format-*"))
ARCHITECTURES = ["default", "charff", "lexlstm", "baseline"]


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def saved(request, monkeypatch):
    """The outputs that the release gave. The working folder is that of its files."""
    monkeypatch.chdir(request.param)
    return json.loads(Path("outputs.json").read_text(encoding="utf-8"))


def assert_same(doc, rows):
    assert [[t.form, t.lemma, t.upos, str(t.feats)] for t in doc] == [row[:4] for row in rows]
    # Processors differ in the last bits of an LSTM's gates.
    assert [t.confidence for t in doc] == pytest.approx([row[4] for row in rows], abs=0.01)


@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_a_model_gives_what_it_gave(saved, arch):
    assert_same(kuzdra.load(f"{arch}.kuzdra")(saved["text"]), saved[arch])


@pytest.mark.parametrize("arch", ARCHITECTURES[:3])
def test_a_model_is_fine_tuned(saved, arch, tmp_path):
    (tmp_path / "train.conllu").write_text(toy_treebank(20))
    still = {"epochs": 1, "learning_rate": 1e-9}
    tuned = kuzdra.train(
        tmp_path / "train.conllu", tmp_path / "m", init=f"{arch}.kuzdra", training=still, quiet=True
    )
    assert [t.upos for t in tuned(saved["text"])] == [row[2] for row in saved[arch]]


def reopened(name):
    yield kuzdra.Tagger.from_bytes(Path(f"{name}.bytes").read_bytes())
    yield pickle.loads(Path(f"{name}-tagger.pickle").read_bytes())


def test_a_tagger_keeps_its_model_and_dictionary(saved):
    for tagger in (*reopened("own"), kuzdra.load("charff.kuzdra", dictionary="words.txt")):
        assert_same(tagger(saved["text"]), saved["own"])


def test_a_bundled_tagger_keeps_its_dictionary(saved):
    for tagger in (*reopened("bundled"), kuzdra.load("ru", dictionary="russian-words.txt")):
        assert tagger(saved["russian_text"])[0].lemma == "предприниматель"
        assert tagger.inflect("шмуська", "Case=Ins") == "шмуськой"


@pytest.mark.parametrize("name", ["own", "bundled"])
def test_a_pickled_doc_opens(saved, name):
    doc = pickle.loads(Path(f"{name}-doc.pickle").read_bytes())
    assert_same(doc, saved[name])
    if name == "own":  # a bundled model may have changed since
        assert doc[1].alternatives[0].lemma == doc[1].lemma


def test_a_spacy_pipeline_opens(saved):
    nlp = spacy.load(Path("spacy"), exclude=["vocab", "tokenizer"])
    assert [t.lemma_ for t in nlp("Baraka nau kelimez")] == [row[1] for row in saved["own"][:3]]


@pytest.mark.parametrize(
    ("model", "text", "lemmas"),
    [
        ("ru", "Ёж нашёл написанное в 1905 г. письмо", "еж найти написать в 1905 год письмо"),
        ("en", "The children weren't blorping", "the child be not blorp"),
        ("lt", "Vaikai žaidžia kieme", "vaikas žaisti kiemas"),
    ],
)
def test_a_released_bundled_model_opens_by_its_path(tmp_path, model, text, lemmas):
    command = ["git", "show", f"{RELEASED}:src/kuzdra/models/{model}.kuzdra"]
    shown = subprocess.run(command, capture_output=True, cwd=Path(__file__).parent)
    if shown.returncode:
        pytest.skip("this copy of the project has no history")
    (tmp_path / "m").write_bytes(shown.stdout)
    assert kuzdra.load(tmp_path / "m").lemmatize(text) == lemmas.split()
