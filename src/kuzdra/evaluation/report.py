"""The HTML report: one page that loads nothing and runs nothing."""

import unicodedata
from pathlib import Path
from typing import Protocol

import numpy as np

from kuzdra.errors import needs_extra
from kuzdra.evaluation import mistakes
from kuzdra.evaluation.metrics import Judge
from kuzdra.formats.corpora import GoldSentence
from kuzdra.formats.files import PathLike, replacing
from kuzdra.formats.terminal import printable
from kuzdra.tagger import Tagger

with needs_extra("report"):
    import jinja2

_KINDS = {"Ll": "lower", "Lu": "upper", "Nd": "digit"}


class Scored(Protocol):
    """An `Evaluation`, as far as this module needs it. The template reads its scores too."""

    sentences: list[GoldSentence]
    tagger: Tagger | None

    @property
    def pairs(self) -> list[mistakes.Pair]: ...
    @property
    def judges(self) -> dict[str, Judge]: ...


def write_report(evaluation: Scored, path: PathLike) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
    )
    pairs = evaluation.pairs
    page = environment.get_template("report.html").render(
        evaluation=evaluation,
        name=evaluation.tagger.card["name"] if evaluation.tagger else "predicted file",
        familiarity=mistakes.known_and_unknown(pairs, evaluation.judges),
        features=mistakes.feature_accuracies(pairs),
        matrices={category: mistakes.confusions(pairs, category) for category in ("UPOS", "Case")},
        mistakes=mistakes.frequent_mistakes(pairs, evaluation.sentences),
        characters=_character_points(evaluation.tagger),
    )
    with replacing(path) as stream:
        stream.write(page.encode())


def _character_points(tagger: Tagger | None) -> list[tuple[str, str, float, float]]:
    """Each character, its kind, and its two principal components scaled to the unit square."""
    if tagger is None:
        return []
    section = tagger.archive().section("characters")
    if len(section["alphabet"]) < 3 or section["vectors"].shape[1] < 2:
        return []
    centred = section["vectors"] - section["vectors"].mean(axis=0)
    points = centred @ np.linalg.svd(centred, full_matrices=False).Vh[:2].T
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return [
        (character, _KINDS.get(unicodedata.category(character), _other_kind(character)), x, y)
        for character, (x, y) in zip(section["alphabet"], points.tolist(), strict=True)
    ]


def _other_kind(character: str) -> str:
    return "lower" if character.isalpha() else "mark"
