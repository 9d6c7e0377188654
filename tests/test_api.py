import copy
import gc
import itertools
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import kuzdra

MODELS = Path(__file__).parent / "fixtures" / "format-1"
TEXT = "Мост собран из стали. Рабочие стали красить его весной, когда сошёл лёд."


def test_doc_is_a_sequence_of_tokens(ru):
    doc = ru(TEXT)
    token = doc[3]
    assert (token.text, token.start, token.end, token.is_known) == ("стали", 15, 20, True)
    assert 0.5 < token.confidence <= 1
    assert [t.text for t in doc[-2:]] == ["лёд", "."]
    assert [len(sentence) for sentence in doc.sentences] == [5, 10]
    assert token.sentence.text == "Мост собран из стали."
    with pytest.raises(IndexError):
        doc[15]
    with pytest.raises(TypeError, match="shared"):
        token.feats["Case"] = "Nom"


def test_given_tokens_are_kept(ru):
    doc = ru.tag_tokens([["Мост", "цел"], [], ["два слова", "", "\ud800", "a\0b"]])
    assert [t.text for t in doc] == ["Мост", "цел", "два слова", "", "\ud800", "a\0b"]
    assert [len(sentence) for sentence in doc.sentences] == [2, 0, 4]
    with pytest.raises(TypeError, match="list of sentences"):
        ru.tag_tokens(["Мост", "цел"])


@pytest.mark.parametrize("jobs", [1, 2])
def test_pipe_gives_a_doc_per_text_in_order(ru, jobs):
    assert list(ru.pipe([TEXT, "", TEXT], jobs=jobs)) == [ru(TEXT), ru(""), ru(TEXT)]
    texts = [f"Дом номер {number}." for number in range(12_000)]
    assert [doc[2].text for doc in ru.pipe(texts, jobs=jobs)] == list(map(str, range(12_000)))


def test_pipe_is_lazy(ru):
    assert next(ru.pipe(itertools.repeat(TEXT))) == ru(TEXT)


def test_wrong_types_are_named(ru):
    with pytest.raises(TypeError, match="many texts"):
        ru.pipe(TEXT)
    with pytest.raises(TypeError, match="NoneType"):
        list(ru.pipe([TEXT, None]))


def test_threads_share_a_tagger(ru):
    texts = [f"{TEXT} Бокр{'а' * (n % 9)}{chr(0x430 + n % 32)}ми {n}." for n in range(400)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(kuzdra.load("ru"), texts)) == list(ru.pipe(texts))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_copies(ru, clone):
    doc = ru(TEXT)
    assert clone(ru)(TEXT) == doc == clone(doc)
    assert clone(doc[3]) == doc[3]
    assert clone(doc[3]).alternatives == doc[3].alternatives
    assert len(pickle.dumps(doc)) < 5000


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_processes(ru, method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(ru, [TEXT]) == [ru(TEXT)]


class Fatal(str):
    def __reduce__(self):
        return os._exit, (1,)


def test_a_dead_worker_ends_the_run(ru):
    with pytest.raises(kuzdra.KuzdraError, match="worker process died"):
        list(ru.pipe([Fatal("текст")], jobs=2))


def test_records_and_notebook_table(ru):
    doc = ru.tag_tokens([["Мост"], ["<b>"]])
    first, second = doc.to_records()
    assert (first["lemma"], second["sentence"], second["start"]) == ("мост", 1, 5)
    assert "<td>&lt;b&gt;</td>" in doc._repr_html_()
    assert "<b>" not in doc._repr_html_()


def test_tagging_is_light_and_leaves_nothing(tmp_path):
    program = """
import sys, kuzdra
assert not {"onnxruntime", "numpy", "dawg"} & set(sys.modules)
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
kuzdra.load("ru")("Мост цел.")
assert not {"torch", "onnx", "typer"} & set(sys.modules)
"""
    places = dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME"], str(tmp_path))
    environment = {k: v for k, v in os.environ.items() if k not in ("CI", "ORT_DISABLE_TELEMETRY")}
    subprocess.run(
        [sys.executable, "-c", program], env=environment | places, cwd=tmp_path, check=True
    )
    assert not list(tmp_path.iterdir())


def test_a_table_is_not_taken_for_its_texts(ru):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"text": ["Мосты", None]})
    with pytest.raises(TypeError, match="column"):
        ru.pipe(frame)
    assert list(ru.lemmatize_many(frame["text"].fillna(""))) == [["мост"], []]


@pytest.mark.parametrize(
    ("feature", "value", "advice"),
    [("case", "Nom", "Case"), ("Case", "nomn", "Nom"), ("upos", "noun", "NOUN")],
)
def test_a_mistyped_feature_has_no_probability(ru, feature, value, advice):
    with pytest.raises(kuzdra.InputError, match=f"did you mean {advice}"):
        ru("мост")[0].probability(feature, value)
    assert ru("мост")[0].probability("Case", "Erg") == 0


@pytest.mark.parametrize(
    "data",
    [b"junk", b"", b"\xff", b"{}", b"[" * 10**5, b'["ru", null, [[1]]]', b'["m", null, []]\n'],
    ids=lambda data: repr(data[:20]),
)
def test_other_bytes_are_no_tagger(data):
    with pytest.raises(kuzdra.ModelError):
        kuzdra.Tagger.from_bytes(data)


def test_careful_travels_with_the_tagger():
    tagger = kuzdra.load("ru", careful=True)
    for clone in (pickle.loads(pickle.dumps(tagger)), kuzdra.Tagger.from_bytes(tagger.to_bytes())):
        assert clone.careful
        assert clone(TEXT) == tagger(TEXT)
    assert tagger.with_tagset("morphorueval").careful


def test_a_process_loads_a_pickled_tagger_once(ru):
    task = pickle.dumps(ru.lemmatize)
    assert len(task) < 500
    assert pickle.loads(task).__self__ is pickle.loads(task).__self__


def pickled_docs(texts, model, **options):
    """Their tagger is gone, as it is in another process."""
    saved = [pickle.dumps(doc) for doc in kuzdra.load(model, **options).pipe(texts)]
    gc.collect()
    return saved


def test_a_pickled_doc_keeps_just_its_own_entries():
    entries = [f"w{number} word" for number in range(5000)] + ["zuzz like walk"]
    saved = pickled_docs(["w1 zuzzed", "w2 too"], "en", dictionary=entries)
    assert max(map(len, saved)) < 1500
    for data in saved:
        doc = pickle.loads(pickle.dumps(pickle.loads(data)))
        assert [t.alternatives[0].lemma for t in doc] == doc.lemmas
        assert doc.lemmas[0] == "word"


def test_a_pickled_doc_refuses_another_model_at_its_path(tmp_path):
    shutil.copy(MODELS / "charff.kuzdra", tmp_path / "m")
    (saved,) = pickled_docs(["Baraka kelimez"], tmp_path / "m")
    shutil.copy(MODELS / "lexlstm.kuzdra", tmp_path / "m")
    doc = pickle.loads(saved)
    assert doc[0].lemma == "baraka"
    with pytest.raises(kuzdra.ModelError, match="has changed"):
        _ = doc[0].alternatives
    shutil.copy(MODELS / "charff.kuzdra", tmp_path / "m")
    assert doc[0].alternatives[0].lemma == "baraka"
