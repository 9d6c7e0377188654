"""A language is one folder, and Russian keeps to its own."""

import ast
import re
from pathlib import Path

import pytest
from conftest import QUICK, toy_treebank

import kuzdra
import kuzdra.lang

SOURCE = Path(kuzdra.__file__).parent


def test_a_language_brings_its_dictionary_and_rules_in_one_folder(tmp_path, monkeypatch):
    (tmp_path / "train.conllu").write_text(toy_treebank(100))
    with monkeypatch.context() as patch:
        folders = [*kuzdra.lang.__path__, str(Path(__file__).with_name("languages"))]
        patch.setattr(kuzdra.lang, "__path__", folders)
        kuzdra.train(
            tmp_path / "train.conllu", tmp_path / "m", lexicon="toy-words", quiet=True, **QUICK
        )
        toy = kuzdra.load(tmp_path / "m")
    thing = toy("Baraka kelimez gorwun.")[2]
    assert (thing.lemma, thing.is_known, thing.feats) == ("gorvixa", True, {"Case": "Acc"})
    assert toy.inflect("gorvixa", "Case=Loc") == "gorvoxa"
    with pytest.raises(kuzdra.ModelError, match="no rules for the language 'toy'"):
        kuzdra.load(tmp_path / "m")


def strings_in_use(path):
    """Without docstrings, which may give Russian examples."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    constants = (n for n in nodes if isinstance(n, ast.Constant) and id(n) not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


def test_no_code_outside_its_folder_knows_russian():
    about_the_script = {"lookalikes.py", "pieces.py"}  # look-alikes, and the domain .рф
    found = {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        if SOURCE / "lang" / "ru" not in path.parents and path.name not in about_the_script
        if any(re.search("[а-яё]", text, re.IGNORECASE) for text in strings_in_use(path))
    }
    assert found == set()
