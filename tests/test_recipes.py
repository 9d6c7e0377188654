"""Teachers, starting models, careful networks and checkpoints."""

import hashlib
import json
import shutil

import pytest
from conftest import QUICK, STEMS, refusal, toy_treebank

import kuzdra

SENTENCES = [["Baraka", "kelimez", "de", "lo", "monuta", "."], ["nau"], ["Sivela", "tupakun"]]
STILL = {"epochs": 1, "learning_rate": 1e-9}


def accuracy(toy, tagger):
    return kuzdra.evaluate(toy / "test.conllu", tagger).scores["AllTags"]


@pytest.fixture
def raw(tmp_path):
    lines = (
        f"{a.title()}a {b}ez {a}un du {b}a.\n{b.title()}a nau {a}ovo {b}un.\n"
        for a in STEMS
        for b in STEMS[:8]
    )
    (tmp_path / "raw.txt").write_text("".join(lines))
    return tmp_path / "raw.txt"


@pytest.fixture
def tiny_transformer(tmp_path):
    import transformers

    letters = "abcdefghijklmnopqrstuvwxyz."
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    transformers.BertTokenizer(vocab={p: n for n, p in enumerate(pieces)}).save_pretrained(
        tmp_path / "bert"
    )
    sizes = {
        "hidden_size": 16,
        "num_attention_heads": 2,
        "intermediate_size": 16,
        "num_hidden_layers": 1,
    }
    transformers.BertModel(
        transformers.BertConfig(vocab_size=len(pieces), **sizes)
    ).save_pretrained(tmp_path / "bert")
    return {
        "transformer": str(tmp_path / "bert"),
        "layers": 1,
        "warm_up": {"epochs": 5},
        "training": {"epochs": 2},
    }


@pytest.mark.parametrize("transformer", [False, True])
def test_a_student_learns_from_the_teacher_alone(toy, tmp_path, raw, tiny_transformer, transformer):
    tagger = kuzdra.train(
        toy / "train.conllu",
        tmp_path / "m",
        raw=raw,
        teacher=tiny_transformer if transformer else {"members": 1},
        pretraining={"epochs": 6, "mix": {"gold": 0}},
        fine_tuning=False,
        quiet=True,
        **QUICK,
    )
    assert accuracy(toy, tagger) > 95
    assert "model-labelled" in tagger.card["data"][-1]


def test_a_frozen_teacher_labels_the_doubtful_sentences_first(
    toy, tmp_path, raw, tiny_transformer, monkeypatch, capsys
):
    monkeypatch.setattr("kuzdra.training.fit.distillation.SHARD_SENTENCES", 10)
    with raw.open("a") as stream:
        stream.write("Qwyx zzrt.\n")

    def train(words):
        teacher = tiny_transformer | {"frozen": True, "members": 2, "words": words}
        return kuzdra.train(
            toy / "train.conllu",
            tmp_path / "m",
            raw=raw,
            start=str(toy / "toy.kuzdra"),
            teacher=teacher,
            pretraining={"epochs": 1},
            fine_tuning=False,
            checkpoints=tmp_path / "kept",
        )

    assert accuracy(toy, train(words=1)) > 95
    (queue,) = tmp_path.glob("kept/*/queue.jsonl")
    assert ["Qwyx", "zzrt", "."] in json.loads(queue.read_text().splitlines()[0])
    assert capsys.readouterr().err.count("has labelled") == 1
    train(words=70)
    report = capsys.readouterr().err
    assert report.count("has labelled") == 1
    assert "teacher 1, epoch" not in report


def test_a_start_gives_its_weights_and_the_corpus_gives_the_tables(toy, tmp_path):
    stems = ["fyx" + end for end in ("ak", "el", "im")]
    (tmp_path / "new.conllu").write_text(toy_treebank(20, seed=5, stems=stems))
    start = kuzdra.load(toy / "toy.kuzdra")
    tagger = kuzdra.train(
        [toy / "train.conllu", tmp_path / "new.conllu"],
        tmp_path / "m",
        start=str(toy / "toy.kuzdra"),
        network={"gate_width": 16},
        training=STILL,
        quiet=True,
    )
    ours, theirs = tagger.tag_tokens(SENTENCES[:1]), start.tag_tokens(SENTENCES[:1])
    assert ours.tags == theirs.tags
    assert ours.confidences == pytest.approx(theirs.confidences, abs=0.15)
    assert tagger("fyxaka")[0].is_known
    assert not start("fyxaka")[0].is_known


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"network": {"vector_width": 30}}, "cannot resize"),
        ({"network": {"lstm": [94, 94]}}, "cannot resize|must stay"),
        ({"arch": "charff"}, "default architecture"),
        ({"init": "en"}, "exclude each other"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(toy, tmp_path, settings, message):
    with pytest.raises(kuzdra.InputError, match=message):
        kuzdra.train(toy / "test.conllu", tmp_path / "m", start=str(toy / "toy.kuzdra"), **settings)


def test_careful_networks_vote_whatever_the_batch(toy, tmp_path):
    careful = {"networks": [{"lstm": [30, 30], "gate_width": 16}], "training": QUICK["training"]}
    plain = kuzdra.train(
        toy / "train.conllu",
        tmp_path / "m",
        start=str(toy / "toy.kuzdra"),
        training=STILL,
        careful=careful,
        quiet=True,
    )
    tagger = kuzdra.load(tmp_path / "m", careful=True)
    together = tagger.tag_tokens(SENTENCES).confidences
    assert together == [c for words in SENTENCES for c in tagger.tag_tokens([words]).confidences]
    assert together != plain.tag_tokens(SENTENCES).confidences
    assert accuracy(toy, tagger) > 95


def test_a_compact_network_takes_over_and_the_first_one_votes(toy, tmp_path):
    raw = tmp_path / "raw.txt"
    raw.write_text("\n".join(map(" ".join, SENTENCES)), encoding="utf-8")
    compact = kuzdra.train(
        toy / "train.conllu",
        tmp_path / "m",
        start=str(toy / "toy.kuzdra"),
        raw=raw,
        training=STILL,
        pretraining={"mix": {"raw": 0}},
        compact={"network": {"lstm": [14], "gate_width": 8}, "training": QUICK["training"]},
        quiet=True,
    )
    careful = kuzdra.load(tmp_path / "m", careful=True)
    assert compact.tag_tokens(SENTENCES).confidences != careful.tag_tokens(SENTENCES).confidences
    assert min(accuracy(toy, compact), accuracy(toy, careful)) > 95
    tuned = kuzdra.train(toy / "train.conllu", tmp_path / "t", init=tmp_path / "m", training=STILL)
    assert accuracy(toy, tuned) > 95


def test_a_finished_run_only_learns_its_tables_again(toy, tmp_path, capsys):
    def train(folder, **settings):
        shutil.copy(toy / "train.conllu", folder)
        kept = tmp_path / "kept"
        return kuzdra.train(
            folder / "train.conllu", folder / "m", checkpoints=kept, **QUICK, **settings
        )

    first = train(tmp_path)
    assert "epoch" in capsys.readouterr().err
    (tmp_path / "moved").mkdir()
    second = train(tmp_path / "moved", titles="nau", description="Changed")
    assert "epoch" not in capsys.readouterr().err
    assert second.tag_tokens(SENTENCES).confidences == first.tag_tokens(SENTENCES).confidences
    assert second.card["description"] == "Changed"

    (finished,) = tmp_path.glob("kept/*/finished.pt")
    finished.write_bytes(finished.read_bytes()[:5000])
    with pytest.raises(kuzdra.InputError, match=r"finished\.pt: the checkpoint is damaged"):
        train(tmp_path)


def test_the_card_names_data_by_hash_and_holds_no_path(toy):
    card = kuzdra.load(toy / "toy.kuzdra").card
    digest = hashlib.sha256((toy / "train.conllu").read_bytes()).hexdigest()
    assert card["provenance"]["files"] == {digest: "train.conllu"}
    assert card["provenance"]["recipe"]["corpus"] == [{"path": digest}]
    assert toy.name not in json.dumps(card)


def test_fine_tuning_reports_its_base_and_never_replaces_it(toy, tmp_path, capsys):
    base = shutil.copy(toy / "toy.kuzdra", tmp_path)
    assert "is also an input" in refusal("train", toy / "train.conllu", "--init", base, "-o", base)
    kuzdra.train(
        toy / "train.conllu", tmp_path / "m", dev=toy / "test.conllu", init=base, training=STILL
    )
    (line,) = (line for line in capsys.readouterr().err.splitlines() if "before fine" in line)
    assert f"AllTags {accuracy(toy, kuzdra.load(base)):.2f}" in line


def test_fine_tuning_stays_near_its_base_unless_the_conventions_differ(toy, tmp_path, capsys):
    def tuned(adverb_feats):
        (tmp_path / "own.conllu").write_text(toy_treebank(100, seed=7, adverb_feats=adverb_feats))
        training = {"epochs": 10, "learning_rate": 2e-3}
        return kuzdra.train(
            tmp_path / "own.conllu", tmp_path / "m", init=toy / "toy.kuzdra", training=training
        )

    assert accuracy(toy, tuned("_")) > 95
    assert "60% the base's" in capsys.readouterr().err
    assert tuned("Degree=Pos")("Baraka nau kelimez tupakun.")[1].feats == {"Degree": "Pos"}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("name=Bob's", "name a file to train on"),
        ("training.epochs=-1", "training.epochs must be"),
        ("training.optimizer=sgd", "training.optimizer"),
        ("teacher.frozen=true", "needs a start"),
        ("epochs", "a setting looks like"),
    ],
)
def test_settings_are_read_as_a_shell_passes_them(tmp_path, setting, message):
    assert message in refusal("train", "--set", setting, "-o", tmp_path / "m")
