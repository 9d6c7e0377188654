import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_tags_without_extras_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True)
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([programs / "pip", "install", "-q", *tmp_path.glob("*.whl")], check=True)

    def kuzdra(*arguments, text=""):
        command = [programs / "kuzdra", *arguments]
        return subprocess.run(
            command, input=text, cwd=tmp_path, capture_output=True, encoding="utf-8"
        )

    for model, text, lemma in (
        ("ru", "Реки", "река"),
        ("en", "rivers", "river"),
        ("lt", "metais", "metai"),
    ):
        assert kuzdra("tag", "-m", model, "--to", "lemmas", text=text).stdout == f"{lemma}\n"
    (tmp_path / "a.conllu").write_text("1\ta\ta\tX\t_\t_\t_\t_\t_\t_\n")
    assert "pip install '.[train]'" in kuzdra("train", "a.conllu", "-o", "m").stderr
    assert (
        "pip install '.[report]'"
        in kuzdra("evaluate", "a.conllu", "-m", "en", "--report", "r").stderr
    )


def test_bundled_models_stay_small():
    sizes = [path.stat().st_size for path in ROOT.glob("src/kuzdra/models/*.kuzdra")]
    assert len(sizes) == 3
    assert max(sizes) <= 30_000_000
