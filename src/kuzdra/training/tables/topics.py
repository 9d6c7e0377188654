"""Vectors of topics for lemmas and the words near them, from one table of their meetings.

The table holds positive pointwise mutual information. Its first singular vectors are the topics.
Words with like neighbours get like vectors, so a cue can speak for a lemma that it never met.
"""

from typing import NamedTuple

import numpy as np
import torch

from kuzdra.arrays import Floats, Ints

TOPICS = 40
_LEAST_MEETINGS, _LEAST_CUE_COUNT = 50, 15
_SMOOTHING = 0.75
"""The power of a cue's count in its expected share, lest rare cues seem to tell the most."""
_COMMON = 2e-4
"""A cue with this share of the text counts half, since common words say little of the topic."""


class Topics(NamedTuple):
    """A row for each lemma, and one for each cue. Those seen too seldom have zeros."""

    lemmas: Floats
    cues: Floats


def learn_topics(lemmas: Ints, cues: Ints, steps: list[int], lemma_count: int) -> Topics | None:
    """From each token's lemma, or -1, and its cue. None, if the text is too short to tell."""
    counts = np.bincount(cues)
    rows, columns, meetings = _meetings(lemmas, cues, steps, len(counts))
    totals = np.bincount(rows, meetings, lemma_count)
    shares = np.bincount(columns, meetings, len(counts)) ** _SMOOTHING
    ratios = np.log(meetings / (totals[rows] * shares[columns] / shares.sum()))
    kept = (ratios > 0) & (totals[rows] >= _LEAST_MEETINGS) & (counts[columns] >= _LEAST_CUE_COUNT)
    rows, columns = rows[kept], columns[kept]
    if min(len(np.unique(rows)), len(np.unique(columns))) < 4 * TOPICS:
        return None

    table = torch.sparse_coo_tensor(
        torch.from_numpy(np.stack([rows, columns])),
        torch.from_numpy(ratios[kept]).float(),
        (lemma_count, len(counts)),
        check_invariants=True,
    )
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        left, _, right = torch.svd_lowrank(table, q=TOPICS + 10, niter=3)
    lemma_topics, cue_topics = _directions(left, rows), _directions(right, columns)

    # A text on no topic in particular must speak for no lemma.
    weights = _COMMON / (_COMMON + counts / len(cues)) * cue_topics.any(axis=1)
    usual = np.average(cue_topics, axis=0, weights=weights * counts)
    return Topics(lemma_topics, (cue_topics - usual) * weights[:, None])


def _meetings(lemmas: Ints, cues: Ints, steps: list[int], width: int) -> tuple[Ints, Ints, Ints]:
    """The lemmas and cues that meet, and how often. One step at a time spares memory."""
    places = (lemmas >= 0).nonzero()[0]
    firsts = lemmas[places].astype(np.int64) * width
    parts = [
        np.unique(firsts + cues.take(places + step, mode="clip"), return_counts=True)
        for step in steps
    ]
    cells, counts = map(np.concatenate, zip(*parts, strict=True))
    cells, inverse = np.unique(cells, return_inverse=True)
    return cells // width, cells % width, np.bincount(inverse, counts).astype(np.intp)


def _directions(vectors: torch.Tensor, used: Ints) -> Floats:
    """Of length 1 in the `used` rows, and 0 in the others."""
    directions = torch.nn.functional.normalize(vectors[:, :TOPICS], dim=1).numpy()
    result: Floats = directions * (np.bincount(used, minlength=len(vectors)) > 0)[:, None]
    return result
