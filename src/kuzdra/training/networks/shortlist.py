"""Which tags a word can have in any context, so that tagging need not weigh all the others."""

import math

from torch import Tensor, nn

from kuzdra.training.networks.graph import GraphBuilder
from kuzdra.training.networks.heads import Heads
from kuzdra.training.networks.layers import Dense, Range, product

_CUT_OFF = math.log(5e-4)
"""A candidate's least score beside that of the word's likeliest tag, out of context."""
_WIDTH = 128


def listed(scores: Tensor) -> Tensor:
    """Which of the tags are candidates."""
    return scores >= scores.amax(1, keepdim=True) + _CUT_OFF


def emit_listed(graph: GraphBuilder, scores: str) -> str:
    best = graph.op("ReduceMax", scores, axes=[1])
    return graph.op("GreaterOrEqual", scores, graph.op("Add", best, graph.constant(_CUT_OFF)))


class Shortlist(nn.Module):
    """Scores tags from a word's vector. It borrows the output layer, but never trains it."""

    def __init__(self, vector_width: int, hidden_width: int) -> None:
        super().__init__()
        self.mix, self.project = Dense(vector_width, _WIDTH), Dense(_WIDTH, hidden_width)
        self.range = Range()

    def forward(self, vectors: Tensor, heads: Heads, tagset: str) -> Tensor:
        weight, bias = (each.detach() for each in heads.weights(tagset))
        hidden = self.range(self.project(self.mix(vectors.detach()).relu()))
        return product(hidden, weight, bias).float()

    def emit(self, graph: GraphBuilder, vectors: str, heads: Heads, tagset: str) -> str:
        hidden = self.project.emit(graph, graph.op("Relu", self.mix.emit(graph, vectors)))
        return heads.emit(graph, hidden, tagset, self.range)
