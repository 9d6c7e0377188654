"""One output layer per tagset. A tag's weights are the sum of its parts' weights."""

from collections import Counter
from collections.abc import Mapping

import torch
from torch import Tensor, nn

from kuzdra.tags import Tag
from kuzdra.training.networks.graph import GraphBuilder, to_numpy
from kuzdra.training.networks.layers import Range, product

PARTS = "heads.parts.weight"
"""The name, in a network's state, of the table with a row for each part of a tag."""
_LEAST_FOR_OWN_PART = 5


class Heads(nn.Module):
    """Scores the tags of any tagset from a word's state in its context."""

    def __init__(self, width: int, tag_counts: Mapping[str, Counter[Tag]], shared: bool) -> None:
        super().__init__()
        self.part_numbers: dict[str, int] = {}
        self.tagset_parts: dict[str, set[str]] = {}
        self.tagsets = list(tag_counts)
        for number, (tagset, counts) in enumerate(tag_counts.items()):
            bags = [_parts(tag, tagset, count, shared) for tag, count in counts.items()]
            flat = [part for bag in bags for part in bag]
            self.tagset_parts[tagset] = set(flat)
            parts = [self.part_numbers.setdefault(part, len(self.part_numbers)) for part in flat]
            starts = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
            self.register_buffer(f"parts{number}", torch.tensor(parts), persistent=False)
            self.register_buffer(f"starts{number}", starts, persistent=False)
        # The last column is the bias.
        self.parts = nn.EmbeddingBag(len(self.part_numbers), width + 1, mode="sum")
        self.parts.weight.data *= 0.01
        self.range = Range()

    def weights(self, tagset: str) -> tuple[Tensor, Tensor]:
        number = self.tagsets.index(tagset)
        summed = self.parts(self.get_buffer(f"parts{number}"), self.get_buffer(f"starts{number}"))
        return summed[:, :-1].T, summed[:, -1]

    def forward(self, hidden: Tensor, tagset: str) -> Tensor:
        weight, bias = self.weights(tagset)
        return product(self.range(hidden), weight, bias)

    def emit(self, graph: GraphBuilder, hidden: str, tagset: str, hidden_range: Range) -> str:
        low, high = hidden_range.bounds.tolist()
        return graph.product(hidden, low, high, *map(to_numpy, self.weights(tagset)))


def _parts(tag: Tag, tagset: str, count: int, shared: bool) -> list[str]:
    """Grammemes are shared between tags and tagsets, so a rare tag learns from common ones."""
    if not shared:
        return [f"{tagset}: {tag};"]
    features = [f"{name}={value}" for name, value in tag.features.items()]
    parts = [tag.upos, *features, *(f"{tag.upos} {feature}" for feature in features)]
    agreement = [f for f in features if f.startswith(("Case=", "Number=", "Gender="))]
    if len(agreement) > 1:
        parts.append("|".join(agreement))
    pattern = f"{tagset}: {tag.upos} with {'|'.join(tag.features)}"
    if count < _LEAST_FOR_OWN_PART:
        return [*parts, pattern]
    return [*parts, pattern, f"{tagset}: {tag};"]
