"""A resumable search over a grid of settings, such as Table 1 of the character paper."""

import hashlib
import itertools
import json
import random
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kuzdra.errors import InputError
from kuzdra.formats.files import read_chunks, replacing
from kuzdra.training import train
from kuzdra.training.recipe import merged


def search_grid(
    grid: str, files: list[str], dev: str, folder: str, sample: int | None, seed: int
) -> list[list[str]]:
    """The ranked table, with its heading. A trial that `folder` holds is not run again."""
    try:
        axes = dict(_axes(tomllib.loads("".join(read_chunks(grid)))))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{grid}: {error}") from None
    points = list(itertools.product(*axes.values()))
    random.Random(seed).shuffle(points)
    data = hashlib.sha256()
    for chunk in itertools.chain.from_iterable(map(read_chunks, [*files, dev])):
        data.update(chunk.encode())
    Path(folder).mkdir(parents=True, exist_ok=True)
    results = []
    for point in points[:sample]:
        settings: dict[str, Any] = {"seed": seed}
        for path, value in zip(axes, point, strict=True):
            for name in reversed(path):
                value = {name: value}
            settings = merged(settings, value)
        name = hashlib.sha256(data.digest() + json.dumps(settings).encode()).hexdigest()[:12]
        results.append((_trial(Path(folder, name), files, dev, settings), point))
    varied = [index for index, values in enumerate(axes.values()) if len(values) > 1]
    rows = [
        [*(str(point[index]) for index in varied), f"{score:.2f}"]
        for score, point in sorted(results, key=lambda result: -result[0])
    ]
    return [[*(list(axes)[index][-1] for index in varied), "accuracy"], *rows]


def _axes(
    table: dict[str, Any], path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _axes(value, (*path, name))
        else:
            yield (*path, name), value if isinstance(value, list) else [value]


def _trial(stem: Path, files: list[str], dev: str, settings: dict[str, Any]) -> float:
    record = stem.with_suffix(".json")
    if not record.exists():
        scores = train(files, stem.with_suffix(".kuzdra"), dev=dev, **settings).card["scores"]
        with replacing(record) as stream:
            stream.write(json.dumps({"settings": settings, "scores": scores}).encode())
    first, *_ = json.loads(record.read_bytes())["scores"].values()
    return float(first.get("AllTags", first.get("Tokens")))
