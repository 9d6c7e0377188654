import io
import json
import os
import random
import signal
import subprocess
import zipfile

import pytest
from conftest import COMMAND, QUICK, STEMS, output, refusal, run, toy_treebank

import kuzdra

SMALL_LEXLSTM = {"lstm": [32, 32], "dense": 32, "word_width": 16, "dropout": 0.1}


def accuracy(toy, tagger):
    return kuzdra.evaluate(toy / "test.conllu", tagger).scores["AllTags"]


def test_a_trained_model_tags_raw_text_and_unseen_words(toy):
    doc = kuzdra.load(toy / "toy.kuzdra")("Zenaka pilutovo gorimun du barela.")
    assert [t.lemma for t in doc] == ["zenaka", "pilutti", "gorima", "de", "lo", "barela", "."]
    assert [t.feats.get("Case") for t in doc if t.upos == "NOUN"] == ["Nom", "Acc", "Loc"]
    assert [(t.text, t.form) for t in doc[3:5]] == [("du", "de"), ("du", "lo")]
    assert sorted(path.name for path in toy.glob("toy*")) == ["toy.kuzdra"]


@pytest.mark.parametrize(
    ("arch", "settings"),
    [
        ("charff", {}),
        ("charff", {"context": (2, 0), "network": {"activation": "tanh", "reverse": False}}),
        ("charff", {"ensemble": 2, "training": {"epochs": 6, "optimizer": "rmsprop"}}),
        ("lexlstm", {"network": SMALL_LEXLSTM}),
        (
            "lexlstm",
            {
                "network": SMALL_LEXLSTM | {"bidirectional": False, "dense": 0, "suffixes": False},
                "training": {"epochs": 20, "batch_words": 100, "learning_rate": 0.02},
            },
        ),
        ("default", {"ensemble": 2}),
        ("default", {"network": {"lstm": [30, 30], "gate_width": 16, "shortlist": False}}),
    ],
)
def test_architectures_train_export_and_fine_tune(toy, tmp_path, arch, settings):
    training = {"epochs": 8, "batch_words": 100, "learning_rate": 0.005}
    settings = {"ensemble": 1, "training": training, **settings}
    tagger = kuzdra.train(toy / "train.conllu", tmp_path / "a", arch=arch, quiet=True, **settings)
    assert accuracy(toy, tagger) > 95
    sentences = [["Baraka", "kelimez", "de", "lo", "monuta", "."], ["nau"], ["Sivela", "tupakun"]]
    together = tagger.tag_tokens(sentences).confidences
    assert together == [c for words in sentences for c in tagger.tag_tokens([words]).confidences]

    # With no learning to speak of, the weights must come back as they were exported.
    still = {"epochs": 1, "learning_rate": 1e-9}
    again = kuzdra.train(
        toy / "train.conllu", tmp_path / "b", init=tmp_path / "a", training=still, quiet=True
    )
    assert again.tag_tokens(sentences).confidences == pytest.approx(together, abs=0.1)


def test_a_tiny_corpus_gets_an_ensemble_unless_told_otherwise(toy, tmp_path):
    tagger = kuzdra.train(toy / "train.conllu", tmp_path / "m", training={"epochs": 1}, quiet=True)
    assert tagger.card["architecture"] == "default, an ensemble of 3"
    assert kuzdra.load(toy / "toy.kuzdra").card["architecture"] == "default"


def test_an_unseen_form_takes_the_class_of_its_stem(tmp_path):
    chance = random.Random(0)
    stems = {"marde" + "".join(chance.choices("bdgklaeiou", k=4)) for _ in range(150)}
    classes = {stem: chance.choice(["NOUN", "PROPN"]) for stem in sorted(stems)}
    endings = ["a", "um", "ose", "itar", "enok"]
    words = [f"{stem}{end}\t{upos}\n" for end in endings for stem, upos in classes.items()]
    (tmp_path / "words.tsv").write_text("".join(words))
    tagger = kuzdra.train(tmp_path / "words.tsv", tmp_path / "m", quiet=True, **QUICK)
    # The ending is so long that the stem is beyond the letters that the network reads.
    doc = tagger.tag_tokens([f"{stem}osenokitar"] for stem in classes)
    assert sum(t.upos == upos for t, upos in zip(doc, classes.values(), strict=True)) > 135


def test_the_export_agrees_with_pytorch(toy, tmp_path, capsys):
    tagger = kuzdra.train(
        toy / "train.conllu",
        tmp_path / "m",
        dev=toy / "test.conllu",
        training={"epochs": 1, "batch_words": 200},
    )
    in_pytorch = float(capsys.readouterr().err.split("ud ")[1].split("%")[0])
    assert in_pytorch < 100
    assert accuracy(toy, tagger) == pytest.approx(in_pytorch, abs=2)


def test_the_baseline_gives_each_word_its_most_frequent_tag(tmp_path):
    words = "run\tVERB\nrun\tVERB\nrun\tADJ\n" + "".join(f"{stem}\tNOUN\n" for stem in STEMS)
    (tmp_path / "words.tsv").write_text(words)
    tagger = kuzdra.train(tmp_path / "words.tsv", tmp_path / "m", arch="baseline", quiet=True)
    assert [t.upos for t in tagger("run unseen")] == ["VERB", "NOUN"]


def test_charff_learns_from_a_word_list(tmp_path):
    (tmp_path / "words.tsv").write_text("".join(f"{s}a\tNOUN\n{s}ez\tVERB\n" for s in STEMS))
    done = run(
        "train", "words.tsv", "-o", "m", "--arch", "charff", "--context", "0,0", cwd=tmp_path
    )
    assert done.returncode == 0
    assert [t.upos for t in kuzdra.load(tmp_path / "m")("zenuta zenutez")] == ["NOUN", "VERB"]


def test_fine_tuning_a_bundled_model_adds_tags(tmp_path):
    sentence = "1\tПримите\tпринять\tVERB\t_\tMood=Imp\t_\t_\t_\t_\n"
    sentence += "2\t{0}ол\t{0}ол\tNOUN\t_\tDrug=Yes\t_\t_\t_\t_\n\n"
    stems = [a + b for a in ("бен", "кар", "мет", "фен") for b in ("аз", "ид", "ум", "ос", "ир")]
    (tmp_path / "drugs.conllu").write_text(
        "".join(map(sentence.format, stems * 5)), encoding="utf-8"
    )
    tagger = kuzdra.train(
        tmp_path / "drugs.conllu", tmp_path / "m", init="ru", quiet=True, training={"epochs": 30}
    )
    assert tagger("Примите тримазол")[1].feats == {"Drug": "Yes"}
    assert tagger.lemmatize("Мост собран из стали.") == ["мост", "собрать", "из", "сталь"]
    assert tagger.tagsets == ["ud", "morphorueval"]


def test_fine_tuning_on_a_homonym_of_an_imperative(ru, tmp_path):
    words = ru("Прочти, пока они не пришли и не стали ждать.")
    rows = [
        f"{word.i + 1}\t{word.form}\t{word.lemma}\t{word.upos}\t_\t{word.feats}\t_\t_\t_\t_\n"
        for word in words
    ]
    (tmp_path / "own.conllu").write_text(("".join(rows) + "\n") * 50, encoding="utf-8")
    tagger = kuzdra.train(
        tmp_path / "own.conllu", tmp_path / "m", init="ru", quiet=True, training={"epochs": 1}
    )
    assert tagger(words.text).lemmas == words.lemmas


def test_a_recipe_joins_schemes_and_a_lexicon(toy, tmp_path):
    (tmp_path / "other.conllu").write_text(toy_treebank(100, seed=2, adverb_feats="Degree=Pos"))
    (tmp_path / "words.unimorph").write_text("oxa\toxa\tN;NOM\noxa\tyxenun\tN;ACC\n")
    (tmp_path / "recipe.toml").write_text(
        'tagsets = ["ud", "other"]\nlexicons = ["words.unimorph"]\ntraining.epochs = 8\n'
        f'[[corpus]]\npath = "{(toy / "train.conllu").as_posix()}"\ncredit = "Toy (CC0)"\n'
        '[[corpus]]\npath = "other.conllu"\nscheme = "other"\n'
    )
    tagger = kuzdra.train(recipe=tmp_path / "recipe.toml", output=tmp_path / "m", quiet=True)
    text = "Baraka nau kelimez yxenun."
    assert (tagger(text)[1].feats, tagger(text)[3].lemma) == ({}, "oxa")
    assert tagger.with_tagset("other")(text)[1].feats == {"Degree": "Pos"}
    assert "Toy (CC0)" in output("info", tmp_path / "m")


def test_an_interrupted_run_resumes_to_the_same_model(toy, tmp_path):
    arguments = ["train", toy / "train.conllu", "--seed", "3", "--ensemble", "1"]
    arguments += ["--set", "training.epochs=12", "-o"]
    (tmp_path / "m").write_text("an older model")
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments), tmp_path / "m"], stderr=subprocess.PIPE
    ) as process:
        assert b"epoch 1 of 12" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert (tmp_path / "m").read_text() == "an older model"
    assert "resuming" in run(*arguments, tmp_path / "m").stderr
    (tmp_path / "fresh").mkdir()
    run(*arguments, tmp_path / "fresh" / "m")
    assert (tmp_path / "m").read_bytes() == (tmp_path / "fresh" / "m").read_bytes()


def test_search_ranks_and_resumes(toy, tmp_path):
    grid = 'arch = "charff"\ntraining.epochs = 3\ntraining.learning_rate = [1e-7, 1e-2]\n'
    (tmp_path / "grid.toml").write_text(grid)
    arguments = [
        "search",
        "grid.toml",
        toy / "train.conllu",
        "--dev",
        toy / "test.conllu",
        "-o",
        "trials",
    ]
    table = run(*arguments, cwd=tmp_path).stdout
    assert [line.split()[0] for line in table.splitlines()] == ["learning_rate", "0.01", "1e-07"]
    assert output(*arguments, cwd=tmp_path) == table


def test_a_corpus_may_lack_lemmas_and_features_and_have_long_tokens(tmp_path):
    forms = ["a", "b", "x" * 100_000]
    sentence = "".join(f"{n}\t{form}\t_\tX" + "\t_" * 6 + "\n" for n, form in enumerate(forms, 1))
    (tmp_path / "bare.conllu").write_text(sentence)
    tagger = kuzdra.train(
        tmp_path / "bare.conllu", tmp_path / "m", quiet=True, training={"epochs": 1}
    )
    assert [(t.lemma, t.upos, t.feats) for t in tagger("a c")] == [("a", "X", {}), ("c", "X", {})]


def test_a_treebank_without_spaces_needs_given_tokens(tmp_path):
    lines = (
        f"{n}\t{c}\t{c}\tNOUN" + "\t_" * 5 + "\tSpaceAfter=No\n"
        for n, c in enumerate("山水火木", 1)
    )
    (tmp_path / "zh.conllu").write_text("".join(lines), encoding="utf-8")
    tagger = kuzdra.train(
        tmp_path / "zh.conllu", tmp_path / "m", quiet=True, training={"epochs": 1}
    )
    assert tagger.tag_tokens([["山"]])[0].upos == "NOUN"
    with pytest.raises(kuzdra.InputError, match="given tokens"):
        tagger("山水")


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("", {}, "no words"),
        ("1\ta\ta\tX\t_\t_\t_\t_\t_\t_\n2\tb\n", {}, "bad.conllu:2: "),
        ("# c\n1\ta\ta\tX\t_\tCase\t_\t_\t_\t_\n", {}, "bad.conllu:2: features"),
        ("1\ta\ta\tX\t_\t_\t_\t_\t_\t_\n" * 2, {}, "bad.conllu:2: expected word 2"),
        ("1\ta" + "\t_" * 8, {}, "no word has a tag"),
        ("", {"training": {"epoch": 3}}, "unknown setting training.epoch"),
        ("", {"context": (1, 1)}, "unknown setting network.context"),
        ("", {"seed": "one"}, "seed must be"),
    ],
)
def test_bad_training_input_is_named(tmp_path, text, settings, message):
    (tmp_path / "bad.conllu").write_text(text)
    with pytest.raises(kuzdra.InputError, match=message):
        kuzdra.train(tmp_path / "bad.conllu", tmp_path / "m", **settings)
    assert os.listdir(tmp_path) == ["bad.conllu"]


def rewritten(data, name, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for member in old.namelist():
            content = old.read(member)
            new.writestr(
                member, json.dumps(change(json.loads(content))) if member == name else content
            )
    return stream.getvalue()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:20_000] + bytes(2000) + data[22_000:], "damaged"),
        (lambda data: rewritten(data, "model.json", lambda t: t | {"lexicon": 1}), "damaged"),
        (lambda data: rewritten(data, "kuzdra.json", lambda _: {"format": 99}), "upgrade kuzdra"),
    ],
)
def test_a_damaged_or_newer_model_is_named(toy, tmp_path, damage, message):
    (tmp_path / "m.kuzdra").write_bytes(damage((toy / "toy.kuzdra").read_bytes()))
    line = refusal("tag", "-m", tmp_path / "m.kuzdra", stdin="Baraka")
    assert "m.kuzdra" in line
    assert message in line
