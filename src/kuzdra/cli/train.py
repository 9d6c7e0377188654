"""`kuzdra train`, and `kuzdra search` for the character paper's grid."""

import enum
import json
import tomllib
from typing import Annotated, Any

import typer

import kuzdra
from kuzdra.formats.terminal import aligned

Architecture = enum.StrEnum("Architecture", "default charff lexlstm baseline")

Files = Annotated[list[str] | None, typer.Argument(metavar="FILE...", help="Annotated corpora.")]
Dev = Annotated[
    list[str] | None, typer.Option(metavar="FILE", help="Picks the epoch; else some is held out.")
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="A recipe's setting: training.epochs=5."),
]


def train(
    output: Annotated[str, typer.Option("-o", "--output", metavar="MODEL", help="The new model.")],
    files: Files = None,
    dev: Dev = None,
    arch: Annotated[
        Architecture | None,
        typer.Option(metavar="NAME", help="default, charff, lexlstm, baseline."),
    ] = None,
    lexicon: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A UniMorph file, or opencorpora.")
    ] = None,
    init: Annotated[str | None, typer.Option(metavar="MODEL", help="Fine-tune this model.")] = None,
    raw: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Plain text for a teacher to tag.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", min=0)] = None,
    recipe: Annotated[str | None, typer.Option(metavar="FILE", help="A TOML recipe.")] = None,
    data: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Where the recipe's paths start.")
    ] = None,
    checkpoints: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Keep checkpoints here, also at the end.")
    ] = None,
    changes: Changes = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Of the files.")] = None,
    context: Annotated[str | None, typer.Option(metavar="L,R", hidden=True)] = None,
    ensemble: Annotated[int | None, typer.Option(min=1, hidden=True)] = None,
) -> None:
    """Train a model. The same command resumes an interrupted run.

    \b
    kuzdra train train.conllu --dev dev.conllu -o my.kuzdra
    kuzdra train medical.conllu --init ru -o medical.kuzdra
    kuzdra train --recipe recipes/en.toml --data data -o en.kuzdra
    """
    shorthands = {"network.context": context and f"[{context}]", "ensemble": ensemble}
    assignments = [f"{name}={value}" for name, value in shorthands.items() if value]
    settings = _settings([*(changes or ()), *assignments])
    if encoding:
        settings["encoding"] = encoding
    options: dict[str, Any] = {"dev": dev, "arch": arch and arch.value, "lexicon": lexicon}
    options |= {"init": init, "raw": raw, "seed": seed, "recipe": recipe, "data": data}
    settings |= {name: value for name, value in options.items() if value is not None}
    kuzdra.train(files or (), output, checkpoints=checkpoints, **settings)


def search(
    grid: Annotated[str, typer.Argument(metavar="GRID", help="TOML: a list for each setting.")],
    folder: Annotated[str, typer.Option("-o", "--output", help="Keeps the finished trials.")],
    dev: Annotated[str, typer.Option(metavar="FILE", help="The trials are ranked on this.")],
    files: Files = None,
    sample: Annotated[int | None, typer.Option(min=1, help="Try only so many, at random.")] = None,
    seed: int = 0,
) -> None:
    """Train a model for each point of a grid, and rank them. The same command resumes.

    \b
    kuzdra search recipes/charff-grid.toml train.conllu --dev dev.conllu -o trials --sample 12
    """
    from kuzdra.training.search import search_grid

    print(aligned(search_grid(grid, files or [], dev, folder, sample, seed)), end="")


def _settings(assignments: list[str]) -> dict[str, Any]:
    from kuzdra.training.recipe import merged

    table: dict[str, Any] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        try:
            change = tomllib.loads(f"{name} {equals} {_literal(value)}")
        except tomllib.TOMLDecodeError:
            raise kuzdra.InputError(
                f"a setting looks like training.epochs=5, not {assignment!r}"
            ) from None
        table = merged(table, change)
    return table


def _literal(value: str) -> str:
    """The value in TOML. What is not TOML already is text whose quotes the shell has taken."""
    try:
        tomllib.loads(f"value = {value}")
    except tomllib.TOMLDecodeError:
        return json.dumps(value, ensure_ascii=False)
    return value
