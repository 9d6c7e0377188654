import os
import random
import signal
import subprocess
import sys

import hypothesis
import pytest

import kuzdra

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A toy language: nouns decline, verbs conjugate, and "du" is the two words de and lo.
STEMS = [
    a + b for a in ("bar", "kel", "mon", "tup", "siv", "dor") for b in ("ak", "el", "im", "ut")
]
QUICK = {"ensemble": 1, "training": {"epochs": 8, "batch_words": 100}}


def toy_treebank(sentences, seed=0, stems=STEMS, adverb_feats="_"):
    choose = random.Random(seed).choice
    blocks = []
    for _ in range(sentences):
        subject, verb, thing, place = (choose(stems) for _ in range(4))
        ending, tense = choose([("ez", "Pres"), ("ovo", "Past")])
        words = [
            (f"{subject}a".title(), f"{subject}a", "NOUN", "Case=Nom"),
            *[("nau", "nau", "ADV", adverb_feats)] * choose([0, 1]),
            (verb + ending, f"{verb}ti", "VERB", f"Tense={tense}"),
            (f"{thing}un", f"{thing}a", "NOUN", "Case=Acc"),
        ]
        if has_place := choose([False, True]):
            words += [("de", "de", "ADP", "_"), ("lo", "lo", "DET", "_")]
            words += [(f"{place}a", f"{place}a", "NOUN", "Case=Loc")]
        words.append((".", ".", "PUNCT", "_"))
        lines = [
            f"{n}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t_\t_\t_\t"
            + ("SpaceAfter=No" if n == len(words) - 1 else "_")
            for n, (form, lemma, upos, feats) in enumerate(words, 1)
        ]
        if has_place:
            first = len(words) - 3
            lines.insert(first - 1, f"{first}-{first + 1}\tdu" + "\t_" * 8)
        blocks.append("\n".join(lines) + "\n\n")
    return "".join(blocks)


@pytest.fixture(scope="session")
def ru():
    return kuzdra.load("ru")


@pytest.fixture(scope="session")
def en():
    return kuzdra.load("en")


@pytest.fixture(scope="session")
def lt():
    return kuzdra.load("lt")


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A folder with train.conllu, test.conllu and the model toy.kuzdra."""
    folder = tmp_path_factory.mktemp("toy")
    (folder / "train.conllu").write_text(toy_treebank(200))
    (folder / "test.conllu").write_text(toy_treebank(40, seed=1))
    kuzdra.train(folder / "train.conllu", folder / "toy.kuzdra", quiet=True, **QUICK)
    return folder


COMMAND = [sys.executable, "-m", "kuzdra"]


def run(*arguments, stdin="", env=None, cwd=None):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    command = [*COMMAND, *map(str, arguments)]
    environment = os.environ | (env or {})
    done = subprocess.run(command, input=data, capture_output=True, env=environment, cwd=cwd)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def output(*arguments, **options):
    done = run(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def refusal(*arguments, **options):
    """The one line with which the command fails."""
    done = run(*arguments, **options)
    assert done.returncode == 1
    assert done.stderr.startswith("kuzdra: ")
    assert done.stderr.count("\n") == 1
    return done.stderr
