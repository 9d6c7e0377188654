"""Build a small ONNX graph by hand, with integer products whose result no batch can change."""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from torch import Tensor

from kuzdra.arrays import Floats, Ints

OPSET, IR_VERSION = 17, 8
STEPS = 255
"""A range of values is cut into so many."""
WEIGHT_LEVELS = 63
"""Seven bits: without VNNI, sums of two products of full bytes saturate."""


class GraphBuilder:
    """Values are given by their names. What is asked for twice is computed once."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: dict[str, onnx.ValueInfoProto] = {}
        self._names: dict[bytes, str] = {}
        """Of the constants and nodes so far, by their content."""

    def input(self, name: str, dtype: type[np.generic], rank: int) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs[name] = helper.make_tensor_value_info(name, kind, [None] * rank)
        return name

    def constant(self, values: Any, dtype: type[np.generic] = np.float32, name: str = "") -> str:
        tensor = numpy_helper.from_array(np.asarray(values, dtype), name)
        content = tensor.SerializeToString()
        if content not in self._names:
            self._names[content] = tensor.name = name or f"constant{len(self._constants)}"
            self._constants.append(tensor)
        return self._names[content]

    def indices(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        node = helper.make_node(kind, inputs, [], **attributes)
        content = node.SerializeToString()
        if content not in self._names:
            self._names[content] = f"{kind}{len(self._nodes)}"
            node.output.append(self._names[content])
            self._nodes.append(node)
        return self._names[content]

    def concat(self, *inputs: str) -> str:
        return self.op("Concat", *inputs, axis=-1) if len(inputs) > 1 else inputs[0]

    def mean(self, *inputs: str) -> str:
        return self.op("Mean", *inputs) if len(inputs) > 1 else inputs[0]

    def columns(self, values: str, start: int, stop: int) -> str:
        return self.op("Slice", values, *map(self.indices, (start, stop, -1)))

    def shift(self, grid: str, steps: int) -> str:
        """A (time, batch, width) grid in which each word sees the one `steps` after it."""
        if not steps:
            return grid
        padded = self.op("Pad", grid, self.indices(max(-steps, 0), 0, 0, max(steps, 0), 0, 0))
        start, stop = (steps, 2**62) if steps > 0 else (0, steps)
        return self.op("Slice", padded, *map(self.indices, (start, stop, 0)))

    def words(self, grid: str) -> str:
        """The rows of a (time, batch, width) grid that are to be scored."""
        return self.op("Gather", self.op("Flatten", grid, axis=2), "places")

    def product(self, values: str, low: float, high: float, weight: Floats, bias: Floats) -> str:
        """`values @ weight + bias`, with the values quantised over a fixed range."""
        scale, zero = self._scale_and_zero(low, high)
        integers, scales = quantize(weight, axis=0)
        return self.op(
            "MatMulIntegerToFloat",
            self.op("QuantizeLinear", values, scale, zero),
            self.constant(integers, np.int8),
            scale,
            self.constant(scales),
            zero,
            "",
            self.constant(bias),
            domain="com.microsoft",
        )

    def steps(self, values: str, low: float, high: float) -> str:
        """The values as whole numbers of their range's steps."""
        scale, zero = self._scale_and_zero(low, high)
        integers = self.op("QuantizeLinear", values, scale, zero)
        return self.op("DequantizeLinear", integers, self.constant(1), zero)

    def _scale_and_zero(self, low: float, high: float) -> tuple[str, str]:
        step = step_of(low, high)
        return self.constant(step), self.constant(round(-low / step), np.uint8)

    def serialize(self, output: str, dtype: type[np.generic]) -> bytes:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        result = helper.make_tensor_value_info(output, kind, [None, None])
        inputs = list(self._inputs.values())
        graph = helper.make_graph(self._nodes, "kuzdra", inputs, [result], self._constants)
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
        serialized: bytes = model.SerializeToString()
        return serialized


def step_of(low: float, high: float) -> float:
    return max(high - low, 1e-6) / STEPS


def quantize(values: Floats, axis: int | None, levels: int = WEIGHT_LEVELS) -> tuple[Ints, Floats]:
    """Integers, and the scales that span `axis`."""
    scales = np.maximum(np.abs(values).max(axis=axis, keepdims=True), 1e-9) / levels
    return np.rint(values / scales).astype(np.int8), scales.squeeze(axis).astype(np.float32)


def to_numpy(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().float().cpu().numpy()
