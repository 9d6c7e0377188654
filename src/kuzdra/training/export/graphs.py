"""Networks as ONNX graphs, and their weights as what a later fine-tuning starts from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import torch

from kuzdra.model.schema import OutputRecord
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.graph import STEPS, GraphBuilder, quantize, step_of, to_numpy
from kuzdra.training.networks.heads import PARTS
from kuzdra.training.networks.layers import Table
from kuzdra.training.networks.shortlist import emit_listed

_EXACT_IN_FLOAT = 2**24


def export_encoder(networks: Sequence[Network[Any]]) -> bytes:
    """From features to int8 word vectors: those of an ensemble's members side by side."""
    graph = GraphBuilder()
    vectors = []
    for member, network in enumerate(networks):
        for name, table in _tables(network).items():
            table.export_name = f"{member}.{name}"
        vector = network.emit_encoder(graph)
        vectors.append(graph.op("QuantizeLinear", vector, *_vector_scale(graph, network)))
    return graph.serialize(graph.concat(*vectors), np.int8)


def export_context(
    networks: Sequence[Network[Any]], tagset: str, careful: Sequence[Network[Any]] = ()
) -> tuple[bytes, OutputRecord | None]:
    """From sentences of word vectors to scores. Their mean is a mean of log probabilities.

    The `careful` networks vote too, and read the first network's vectors. Where a shortlist leaves
    few tags to score, the output layer stays out of the graph, which then serves every tagset.
    """
    graph, voters = GraphBuilder(), [*networks, *careful]
    grids = _member_vectors(graph, networks, rank=3)
    grids += [grids[0]] * len(careful)
    graph.input("lengths", np.int32, 1)
    graph.input("places", np.int64, 1)
    states = [
        (network.heads, network.emit_context(graph, grid))
        for network, grid in zip(voters, grids, strict=True)
    ]
    if not networks[0].shortlist:
        scores = [heads.emit(graph, state, tagset, heads.range) for heads, state in states]
        return graph.serialize(graph.mean(*scores), np.float32), None
    steps = [graph.steps(state, *heads.range.bounds.tolist()) for heads, state in states]
    return graph.serialize(graph.concat(*steps), np.float32), _output_layer(voters, tagset)


def _output_layer(voters: Sequence[Network[Any]], tagset: str) -> OutputRecord:
    """Over the voters' states side by side, each counted in the steps of its range."""
    weights, biases = [], []
    for network in voters:
        weight, bias = map(to_numpy, network.heads.weights(tagset))
        weights.append(weight * step_of(*network.heads.range.bounds.tolist()))
        biases.append(bias)
    joined = np.concatenate(weights).T / len(voters)
    levels = min(127, _EXACT_IN_FLOAT // (STEPS * joined.shape[1]))
    return OutputRecord(*quantize(joined, axis=1, levels=levels), np.mean(biases, axis=0))


def export_shortlist(networks: Sequence[Network[Any]], tagset: str) -> bytes:
    """From a word's vector to whether each tag is a candidate for it."""
    graph = GraphBuilder()
    members = [
        network.shortlist.emit(graph, vectors, network.heads, tagset)
        for network, vectors in zip(networks, _member_vectors(graph, networks, rank=2), strict=True)
        if network.shortlist
    ]
    if not members:
        return b""
    return graph.serialize(emit_listed(graph, graph.mean(*members)), np.bool_)


def export_weights(network: Network[Any], tagsets: Sequence[str]) -> dict[str, Any]:
    """All but the tables, which the encoder's graph holds, and the parts of other tagsets."""
    heads, tables = network.heads, _tables(network)
    parts = sorted(set().union(*(heads.tagset_parts[tagset] for tagset in tagsets)))
    weights = {}
    for name, tensor in network.state_dict().items():
        values = to_numpy(tensor)
        if name == PARTS:
            values = values[[heads.part_numbers[part] for part in parts]]
        if name not in tables:
            weights[name] = quantize(values, 1, levels=127) if values.ndim == 2 else (values,)
    return {"parts": parts, "weights": weights}


def restore_weights(
    network: Network[Any], saved: dict[str, Any], encoder: bytes, member: int
) -> None:
    """Undo the export. Output parts that the saved network lacked keep their fresh weights."""
    state = {
        name: stored[0] * stored[1][:, None] if len(stored) == 2 else stored[0]
        for name, stored in saved["weights"].items()
    }
    initializers = onnx.load_from_string(encoder).graph.initializer
    constants = {each.name: each for each in initializers}
    for name in _tables(network):
        values, scale = (constants[f"{member}.{name}{end}"] for end in ("", ".scale"))
        state[name] = onnx.numpy_helper.to_array(values) * onnx.numpy_helper.to_array(scale)
    parts, numbers = to_numpy(network.heads.parts.weight), network.heads.part_numbers
    for part, row in zip(saved["parts"], state[PARTS], strict=True):
        if part in numbers:
            parts[numbers[part]] = row
    network.load_state_dict({name: torch.tensor(v) for name, v in {**state, PARTS: parts}.items()})


def _tables(network: Network[Any]) -> dict[str, Table]:
    modules = network.named_modules()
    return {f"{name}.weight": module for name, module in modules if isinstance(module, Table)}


def _member_vectors(graph: GraphBuilder, networks: Sequence[Network[Any]], rank: int) -> list[str]:
    vectors, width = graph.input("vectors", np.int8, rank), networks[0].vector_width
    parts = [vectors]
    if len(networks) > 1:
        parts = [graph.columns(vectors, n * width, (n + 1) * width) for n in range(len(networks))]
    return [
        graph.op("DequantizeLinear", part, *_vector_scale(graph, network))
        for part, network in zip(parts, networks, strict=True)
    ]


def _vector_scale(graph: GraphBuilder, network: Network[Any]) -> tuple[str, str]:
    return graph.constant(network.vector_range.limit / 127), graph.constant(0, np.int8)
