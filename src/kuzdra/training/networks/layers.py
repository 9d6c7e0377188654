"""Layers that run in PyTorch (`forward`) and write themselves into an ONNX graph (`emit`)."""

from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kuzdra.training.networks.graph import GraphBuilder, quantize, to_numpy

_ROW_BLOCK = 64


class Range(nn.Module):
    """Follows the extremes of what passes in evaluation, to fix its scale in the export."""

    bounds: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("bounds", torch.zeros(2))

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            low, high = values.aminmax()
            self.bounds.copy_(
                torch.stack([low.minimum(self.bounds[0]), high.maximum(self.bounds[1])])
            )
        return values

    @property
    def limit(self) -> float:
        return max(float(self.bounds.abs().max()), 1e-6)


class Table(nn.Embedding):
    """Vectors by number, flattened to one row per word."""

    export_name = ""

    def __init__(self, size: int, width: int, spread: float = 0.1, zero: int | None = None) -> None:
        super().__init__(size, width, padding_idx=zero)
        self.weight.data *= spread

    def forward(self, numbers: Tensor) -> Tensor:
        return super().forward(numbers).flatten(1)

    def emit(self, graph: GraphBuilder, name: str, rank: int) -> str:
        integers, scale = quantize(to_numpy(self.weight), axis=None, levels=127)
        table = graph.constant(integers, np.int8, self.export_name)
        rows = graph.op("Gather", table, graph.input(name, np.int32, rank))
        if rank > 1:
            rows = graph.op("Flatten", rows)
        scale_name = graph.constant(scale, name=f"{self.export_name}.scale")
        return graph.op("DequantizeLinear", rows, scale_name)


def product(rows: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """`rows @ weight + bias`. Rows are padded, since PyTorch compiles a kernel for each shape."""
    padded = functional.pad(rows, (0, 0, 0, -len(rows) % _ROW_BLOCK))
    return torch.addmm(bias, padded, weight)[: len(rows)]


class Dense(nn.Linear):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.range = Range()

    def forward(self, values: Tensor) -> Tensor:
        return product(self.range(values), self.weight.T, self.bias)

    def emit(self, graph: GraphBuilder, values: str, norm: nn.BatchNorm1d | None = None) -> str:
        weight, bias = self.weight.T, self.bias + 0
        if norm and norm.running_var is not None and norm.running_mean is not None:
            factor = norm.weight / (norm.running_var + norm.eps).sqrt()
            weight, bias = weight * factor, (bias - norm.running_mean) * factor + norm.bias
        low, high = self.range.bounds.tolist()
        return graph.product(values, low, high, to_numpy(weight), to_numpy(bias))


class Recurrent(nn.Module):
    """A stack of LSTMs over a (time, batch, width) grid whose padding follows each sentence.

    ONNX Runtime's only integer LSTM takes its scales from the batch at hand. To make a sentence's
    result its own, the export *pins* them: two constant inputs and two constant hidden units hold
    the extremes of each range. So widths two short of a multiple of 16 fit best.
    """

    def __init__(
        self, inputs: int, widths: list[int], dropout: float, both_ways: bool = True
    ) -> None:
        super().__init__()
        self.dropout, self.directions = dropout, 1 + both_ways
        sizes = [inputs, *(self.directions * width for width in widths)]
        self.layers = nn.ModuleList(
            nn.ModuleList(nn.LSTM(size, width) for _ in range(self.directions))
            for size, width in zip(sizes, widths, strict=False)
        )
        self.width = sizes[-1]
        self.recurrent_dropout = 0.0

    def forward(self, grid: Tensor, lengths: Tensor) -> Tensor:
        # Each sentence is reversed within its own length, so padding never reaches a word.
        time = torch.arange(len(grid), device=grid.device)[:, None]
        mirrored = torch.where(time < lengths, lengths - 1 - time, time) * len(lengths)
        mirror = (mirrored + torch.arange(len(lengths), device=grid.device)).flatten()

        def reverse(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, mirror).view_as(values)

        for onward, *backward in self._directions():
            outputs = [self._run(onward, grid)]
            outputs += [reverse(self._run(lstm, reverse(grid))) for lstm in backward]
            grid = drop(torch.cat(outputs, -1), self.dropout, self.training)
        return grid

    def _directions(self) -> list[list[nn.LSTM]]:
        return [[m for m in layer.children() if isinstance(m, nn.LSTM)] for layer in self.layers]

    def _run(self, lstm: nn.LSTM, grid: Tensor) -> Tensor:
        if grid.is_cuda and torch.is_autocast_enabled():
            # cuDNN's LSTM may take float16 for bfloat16, and its gradients would need scaling.
            with torch.autocast("cuda", enabled=False):
                return self._run(lstm, grid.float())
        if self.training and self.recurrent_dropout:
            thinned = functional.dropout(lstm.get_parameter("weight_hh_l0"), self.recurrent_dropout)
            return cast(
                Tensor, torch.func.functional_call(lstm, {"weight_hh_l0": thinned}, grid)[0]
            )
        return cast(Tensor, lstm(grid)[0])

    def emit(self, graph: GraphBuilder, grid: str, limit: float) -> str:
        """The output grid without its pinned units. `limit` is the input's, at 127 steps."""
        for value in (1.01 * limit, -1.01 * limit):  # int8 saturates at -128
            grid = graph.op("Pad", grid, graph.indices(0, 0, 0, 0, 0, 1), graph.constant(value))
        parts = 1
        batch = graph.op(
            "Concat", graph.indices(1), graph.op("Shape", "lengths"), graph.indices(1), axis=0
        )
        for layer in self._directions():
            width = layer[0].hidden_size
            pinned = [_pinned_weights(lstm, parts) for lstm in layer]
            (inputs, input_scales), (recurrent, recurrent_scales) = (
                quantize(np.stack([each[n] for each in pinned]), axis=1) for n in (0, 1)
            )
            start = np.tile([0.0] * width + [1, -1], (self.directions, 1, 1))
            zeros = graph.constant(np.zeros_like(input_scales), np.int8)
            states = graph.op(
                "DynamicQuantizeLSTM",
                grid,
                graph.constant(inputs, np.int8),
                graph.constant(recurrent, np.int8),
                graph.constant(np.stack([each[2] for each in pinned])),
                "lengths",
                graph.op("Expand", graph.constant(start), batch),
                graph.op("Expand", graph.constant(_SATURATED * start), batch),
                "",
                graph.constant(input_scales),
                zeros,
                graph.constant(recurrent_scales),
                zeros,
                domain="com.microsoft",
                direction="bidirectional" if self.directions == 2 else "forward",
                hidden_size=width + 2,
            )
            states = graph.op("Transpose", states, perm=[0, 2, 1, 3])
            grid, parts = graph.op("Reshape", states, graph.indices(0, 0, -1)), self.directions
        return graph.op("Reshape", graph.columns(states, 0, width), graph.indices(0, 0, -1))


_SATURATED = 30.0


def _pinned_weights(lstm: nn.LSTM, parts: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Input weights, recurrent weights and biases in ONNX's layout, with the pinned units."""
    width = lstm.hidden_size

    def gates(name: str) -> np.ndarray:  # PyTorch orders them i, f, c, o, and ONNX i, o, f, c
        values = to_numpy(lstm.get_parameter(name)).reshape(4, width, -1)[[0, 3, 1, 2]]
        return np.pad(values, [(0, 0), (0, 2), (0, 0)])

    def matrix(name: str, parts: int) -> np.ndarray:
        values = gates(name).reshape(4 * (width + 2), parts, -1)
        return np.pad(values, [(0, 0), (0, 0), (0, 2)]).reshape(len(values), -1).T

    bias = (gates("bias_ih_l0") + gates("bias_hh_l0"))[..., 0]
    bias[:, width:] = _SATURATED
    bias[3, -1] = -_SATURATED
    biases = np.concatenate([bias.ravel(), np.zeros(bias.size)])
    return matrix("weight_ih_l0", parts), matrix("weight_hh_l0", 1), biases


def drop(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout with one mask for all of a grid's time steps, which is also far cheaper to draw."""
    if not training or not rate:
        return values
    shape = values.shape[1:] if values.dim() == 3 else values.shape
    mask = torch.rand(shape, device=values.device) >= rate
    return values * (mask / (1 - rate)).to(values.dtype)


def shift(grid: Tensor, steps: int) -> Tensor:
    """As `GraphBuilder.shift`."""
    padded = functional.pad(grid, (0, 0, 0, 0, max(-steps, 0), max(steps, 0)))
    return padded[max(steps, 0) :][: len(grid)]
