"""Names for checkpoint folders, so that only a run with the same settings and data takes one up.

Each phase is named by the settings that it depends on and by the contents of their files, never by
paths. All other settings, such as the card's text and the abbreviations, may change between runs.
"""

import hashlib
import shutil
import subprocess
from pathlib import Path
from typing import Any

import msgspec

import kuzdra
from kuzdra.formats.files import PathLike
from kuzdra.model.files import model_path
from kuzdra.training.recipe import Recipe

TEACHER = """corpus raw lexicons tagsets dropped_features encoding stress_marks init start seed
teacher training""".split()
STUDENT = [*TEACHER, "arch", "network", "ensemble", "pretraining", "fine_tuning", "keep_base"]
CAREFUL = [*STUDENT, "careful"]
COMPACT = [*CAREFUL, "compact"]

_DIGITS = 12


def folder_names(recipe: Recipe) -> list[str]:
    """Of the teacher, the student, the careful networks and the compact one."""
    table = portable_settings(recipe)
    phases = {"model": STUDENT, "careful": CAREFUL, "compact": COMPACT}
    later = [f"{phase}-{_digest(table, names)}" for phase, names in phases.items()]
    # Sentences are labelled in a fixed order, so a run that wants more keeps those already done.
    table["teacher"].pop("words", None)
    return [f"teacher-{_digest(table, TEACHER)}", *later]


def portable_settings(recipe: Recipe) -> dict[str, Any]:
    """The settings that are not at their defaults, with hashes in place of paths."""
    table: dict[str, Any] = msgspec.to_builtins(recipe)
    for entry in (*table.get("corpus", ()), *table.get("raw", ())):
        entry["path"] = file_hash(entry["path"])
        entry.pop("credit", None)
    for entry in table.get("test", ()):
        entry["paths"] = [*map(file_hash, entry["paths"])]
    table["lexicons"] = [file_hash(n) if n in recipe.word_lists else n for n in recipe.lexicons]
    for name in {"init", "start"} & table.keys():
        table[name] = file_hash(model_path(table[name]))
    return table


def source_commit() -> str:
    """The commit that this code is checked out at, marked if it has changes; or nothing."""
    root = Path(kuzdra.__file__).parents[2]
    if not (root / ".git").exists() or not shutil.which("git"):
        return ""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()


def file_hash(path: PathLike) -> str:
    """What `sha256sum` prints for it."""
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _digest(table: dict[str, Any], names: list[str]) -> str:
    chosen = {name: table[name] for name in names if name in table}
    return hashlib.sha256(msgspec.json.encode(chosen, order="sorted")).hexdigest()[:_DIGITS]
