"""From corpora to a model file. The only part of kuzdra that imports PyTorch."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from kuzdra.errors import InputError, needs_extra
from kuzdra.formats.files import PathLike, refuse_overwriting
from kuzdra.training.recipe import Architecture, Recipe, build, merged, read_recipe

if TYPE_CHECKING:
    from kuzdra.tagger import Tagger

Paths = PathLike | Sequence[PathLike]


def train(
    files: Paths = (),
    output: PathLike | None = None,
    *,
    dev: Paths | None = None,
    arch: Architecture | None = None,
    lexicon: Paths | None = None,
    context: tuple[int, int] | None = None,
    init: PathLike | None = None,
    raw: Paths | None = None,
    seed: int | None = None,
    recipe: PathLike | None = None,
    data: PathLike | None = None,
    checkpoints: PathLike | None = None,
    quiet: bool = False,
    **settings: Any,
) -> "Tagger":
    """Train a model on annotated files, write it to `output`, and return it loaded.

    `settings` are those of a recipe, such as `ensemble=3` or `training={"epochs": 5}`, and take
    precedence over `recipe`, whose paths start at `data`. The same call resumes an interrupted run.
    Checkpoints are deleted at the end, unless `checkpoints` names their folder.
    """
    if output is None:
        raise InputError("name the file to write the model to")
    refuse_overwriting(_names(recipe), [os.fspath(output)])
    table = read_recipe(recipe, data) if recipe else {}
    added: dict[str, list[Any]] = {
        "corpus": [{"path": path} for path in _names(files)]
        + [{"path": path, "hold_out": 1} for path in _names(dev)],
        "raw": [{"path": path} for path in _names(raw)],
        "lexicons": _names(lexicon),
    }
    table |= {name: [*table.get(name, ()), *entries] for name, entries in added.items()}
    options: dict[str, Any] = {"arch": arch, "seed": seed, "init": init and os.fspath(init)}
    options["network"] = context and {"context": list(context)}
    table = merged(merged(table, settings), {n: v for n, v in options.items() if v is not None})
    plan = build(Recipe, table)
    with needs_extra("train"):
        from kuzdra.training.pipeline import run
    return run(plan, output, checkpoints, quiet)


def _names(paths: Paths | None) -> list[str]:
    several = [paths] if isinstance(paths, str | os.PathLike) else paths or []
    return [os.fspath(path) for path in several]
