"""The common words' table and the cache only save time, and what a model reads never changes."""

import dataclasses
import io
import multiprocessing
import os
import shutil
import threading
import zlib
from pathlib import Path

import numpy as np
import pytest

import kuzdra
from kuzdra.lexicon.relatives import Relatives
from kuzdra.model.archive import write_archive
from kuzdra.model.files import BUNDLED, model_path, open_archive
from kuzdra.runtime import cache
from kuzdra.runtime.features import READERS, LexiconTables
from kuzdra.runtime.model import Model
from kuzdra.training.export.common_words import refresh
from kuzdra.words.batch import describe

TEXT = (
    "Мост собран из стали. В 1905 г. рабочие стали красить его, а я лечу в Москву. "
    "Глокая куздра кудрячит бокрёнка, чудо-бокра и Windows. Вас зовут к матери!"
)
TOY_TEXT = "Baraka nau kelimez tuputun du sivela. Zorba monakovo zilun."


def rewritten(model, path, change):
    """A copy of the model, after `change` has had its sections."""
    archive = open_archive(model)
    sections = {name: archive.section(name) for name in archive.sections if name != "training"}
    change(sections)
    stream = io.BytesIO()
    write_archive(stream, sections)
    path.write_bytes(stream.getvalue())
    return path


def everything(doc):
    return [(t.lemma, t.upos, t.feats, t.confidence, t.is_known, t.alternatives) for t in doc]


@pytest.fixture(scope="module")
def twins(tmp_path_factory, ru):
    """The Russian model with no table, and with one of most of the words of `TEXT`."""
    folder = tmp_path_factory.mktemp("twins")
    plain = rewritten("ru", folder / "plain", lambda sections: sections.pop("common_words", None))
    tabled = shutil.copy(plain, folder / "tabled")
    refresh(str(tabled), list(dict.fromkeys(ru(TEXT).forms))[2:])
    return plain, tabled


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"careful": True},
        {"tagset": "morphorueval"},
        {"dictionary": ["стали сталить VERB", "матери мама", "бокр like бобр", "куздра like мама"]},
    ],
    ids=str,
)
def test_the_table_changes_no_result(twins, options):
    plain, tabled = (kuzdra.load(path, **options) for path in twins)
    assert everything(tabled(TEXT)) == everything(plain(TEXT))


def test_training_makes_a_table_that_changes_no_result(toy, tmp_path):
    assert "nau" in open_archive(toy / "toy.kuzdra").section("common_words")["forms"]
    plain = rewritten(toy / "toy.kuzdra", tmp_path / "m", lambda each: each.pop("common_words"))
    tabled = kuzdra.load(toy / "toy.kuzdra")
    assert everything(tabled(TOY_TEXT)) == everything(kuzdra.load(plain)(TOY_TEXT))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_table_is_what_the_code_gives_today(request, name):
    """If this fails, run `python -m kuzdra.training.export.common_words ru en lt`."""
    tagger = request.getfixturevalue(name)
    if "common_words" not in tagger.archive().sections:
        pytest.skip("the model has no table")
    table, engine = tagger.archive().section("common_words"), tagger._parts.engine
    lemmas = [None, *table["forms"], *table["other_lemmas"]]
    rows = [*range(2000), *range(2000, len(table["forms"]), 20)]
    words, fresh = engine.encoder([table["forms"][row] for row in rows])
    # Processors differ in the last bits of a tanh, so a vector may round otherwise.
    assert np.abs(fresh.vectors.astype(int) - table["vectors"][rows]).max() <= 1
    assert np.mean(fresh.traits.candidate_counts == table["candidate_counts"][rows]) > 0.99
    assert fresh.traits.known.tolist() == table["known"][rows].tolist()
    ends = table["candidate_counts"].cumsum().tolist()
    for row, word in zip(rows, words, strict=True):
        own = slice(ends[row - 1] if row else 0, ends[row])
        for tag, number in zip(table["tags"][own].tolist(), table["lemmas"][own], strict=True):
            if number:
                lemma = engine.lemma(word, tag)
                assert (lemma, type(lemma)) == (lemmas[number], str)


@pytest.mark.parametrize(
    ("column", "damage"),
    [
        ("vectors", lambda values: values[:, 1:]),
        ("candidate_counts", lambda values: values + 1),
        ("known", lambda values: values[1:]),
        ("tags", lambda values: values + 500),
        ("lemmas", lambda values: values + 100_000),
    ],
)
def test_a_table_that_does_not_fit_is_refused(toy, tmp_path, column, damage):
    def change(sections):
        sections["common_words"][column] = damage(sections["common_words"][column])

    with pytest.raises(kuzdra.ModelError, match="damaged"):
        kuzdra.load(rewritten(toy / "toy.kuzdra", tmp_path / "m", change))


def test_a_users_file_may_be_overwritten_while_in_use(ru, tmp_path):
    path = Path(shutil.copy(model_path("ru"), tmp_path / "m"))
    tagger = kuzdra.load(path)
    path.write_bytes(b"")
    assert tagger(TEXT) == ru(TEXT)


def test_damage_is_found_in_an_array_that_is_not_copied(tmp_path):
    values = np.random.default_rng(0).integers(-128, 128, 2_000_000, np.int8)
    with (tmp_path / "m").open("w+b") as stream:
        write_archive(stream, {"numbers": values})
        stream.flush()
        assert (open_archive(tmp_path / "m").section("numbers") == values).all()
        stream.seek(1_000_000)
        stream.write(bytes(8))
    with pytest.raises(kuzdra.ModelError, match="damaged"):
        open_archive(tmp_path / "m").section("numbers")


def test_a_full_cache_keeps_the_words_that_recur(twins, monkeypatch):
    monkeypatch.setattr(cache, "MAX_WORDS", 100)
    tagger, encoded = kuzdra.load(twins[1]), []
    add = cache.WordCache._add

    def note(self, forms, *rest):
        encoded.append(forms)
        add(self, forms, *rest)

    expected = everything(tagger(TEXT + " Штеко будланула."))
    monkeypatch.setattr(cache.WordCache, "_add", note)
    tagger(" ".join(f"слово{number}" for number in range(200)))
    assert everything(tagger(TEXT + " Штеко будланула.")) == expected
    _, kept = encoded
    assert "будланула" in kept
    assert "слово1" not in kept


def test_an_interrupted_call_leaves_the_tagger_whole(twins, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    tagger = kuzdra.load(twins[0])
    with monkeypatch.context() as patch:
        patch.setattr(tagger._parts.engine._cache._candidates, "put", interrupt)
        with pytest.raises(KeyboardInterrupt):
            tagger("Штеко будланула бокрёнка.")
    assert everything(tagger(TEXT)) == everything(kuzdra.load(twins[0])(TEXT))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_process_forked_beside_a_thread_that_tags_can_tag(ru):
    stop = threading.Event()

    def keep_tagging():
        while not stop.is_set():
            ru(" ".join(os.urandom(4).hex() for _ in range(30)))

    thread = threading.Thread(target=keep_tagging)
    thread.start()
    try:
        for number in range(8):
            child = multiprocessing.get_context("fork").Process(target=ru, args=[f"Бокр{number}"])
            with cache.WordCache._writing:  # as a thread may hold it at any moment
                child.start()
            child.join(30)
            child.kill()
            assert child.exitcode == 0
    finally:
        stop.set()
        thread.join()


PINNED_READINGS = {
    "letters": 2733144279,
    "characters": 2528200946,
    "affixes": 651870352,
    "word": 2616706426,
    "shape": 3473595607,
    "grammemes": 3015294292,
    "grammeme_probabilities": 136589788,
    "relatives": 2188878009,
    "class_probabilities": 3041113293,
    "letter_case": 3875285237,
    "punctuation": 644736089,
    "masked_word": 2616706426,
    "suffixes": 4056495881,
}


@pytest.mark.parametrize("name", READERS)
def test_a_reader_gives_what_it_always_gave(name):
    archive = open_archive(Path(__file__).parent / "fixtures/format-1/lexlstm.kuzdra")
    model = Model.read(archive)
    featurizer = dataclasses.replace(
        model.featurizer, inputs=[name], affix_buckets=1000, suffix_vocabulary=["a", "un", "mez"]
    )
    fit = model.read_tagset(archive, model.tagsets[0]).fit
    tables = LexiconTables(model.grammemes, fit, Relatives(model.lexicon, ["NOUN", "VERB"]))
    forms = """Baraka kelimez TUPUTUN nau zorbAkun a A. U.S. 7 1905 12345 -3,5 5-ka r2d2 #mon @siv
    www.dor.ut dor-kel Ωμέγα 🙂 , « … ?! + barakelimutovotupelakun""".split()
    values = featurizer(describe(forms, model.normalizer, model.lexicon), tables)[name]
    assert zlib.crc32(np.rint(values * 1000.0).astype("<i4").tobytes()) == PINNED_READINGS[name]
