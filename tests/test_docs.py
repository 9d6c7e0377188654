"""The manual's examples. `pycon` and `console` blocks print what they show; `sh` ones succeed."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import toy_treebank

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "(?:console|sh)")], ids=lambda p: p.name
)
def test_shell_examples(page, tmp_path):
    for name in ("train", "dev", "test", "other-tool"):
        (tmp_path / f"{name}.conllu").write_text(toy_treebank(3))
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "a.txt").write_text("Мост цел.", encoding="utf-8")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    }

    def shell(command):
        return subprocess.check_output(command, shell=True, cwd=tmp_path, env=environment).decode()

    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
            assert shell(command).strip() == shown.strip()
    for block in blocks(page, "sh"):
        for command in re.findall(r"^kuzdra .*", block, re.M):
            shell(command)


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
