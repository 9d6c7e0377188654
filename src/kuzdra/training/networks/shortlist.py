"""Which tags a word can have in any context, so that tagging need not weigh all the others."""

from torch import Tensor, nn

from kuzdra.training.networks.graph import GraphBuilder
from kuzdra.training.networks.heads import Heads
from kuzdra.training.networks.layers import Dense, Range

LEAST_ODDS = 5e-4
"""Of a candidate tag against the word's likeliest one, out of context."""

_WIDTH = 128


class Shortlist(nn.Module):
    """Scores tags from a word's vector. It borrows the output layer, but never trains it."""

    def __init__(self, vector_width: int, hidden_width: int) -> None:
        super().__init__()
        self.mix, self.project = Dense(vector_width, _WIDTH), Dense(_WIDTH, hidden_width)
        self.range = Range()

    def forward(self, vectors: Tensor, heads: Heads, tagset: str) -> Tensor:
        weight, bias = (each.detach() for each in heads.weights(tagset))
        hidden = self.range(self.project(self.mix(vectors.detach()).relu()))
        return bias.addmm(hidden, weight).float()

    def emit(self, graph: GraphBuilder, vectors: str, heads: Heads, tagset: str) -> str:
        hidden = self.project.emit(graph, graph.op("Relu", self.mix.emit(graph, vectors)))
        return heads.emit(graph, hidden, tagset, self.range)
