"""Run a model's graphs on ONNX Runtime."""

import os
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from kuzdra.errors import ModelError

# The official builds send telemetry unless this is set before the import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

_SILENT = 4


class Graph:
    """An ONNX graph with one output. It runs on the calling thread, and threads may share it."""

    def __init__(self, serialized: bytes, model_name: str) -> None:
        self._model_name = model_name
        options = onnxruntime.SessionOptions()
        # No thread pool: it would take every core, and it does not survive a fork.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        options.log_severity_level = _SILENT
        options.enable_cpu_mem_arena = False  # a fork could catch its lock held by another thread
        onnxruntime.disable_telemetry_events()  # in case the host program imported it first
        try:
            self._session = onnxruntime.InferenceSession(
                bytes(serialized), options, ["CPUExecutionProvider"], enable_fallback=False
            )
            self._session._model_bytes = None  # kept only to start again on another provider
            self._outputs = [self._session.get_outputs()[0].name]
        except Exception as error:  # its errors share no narrower base
            raise self._damaged(error) from None

    def __call__(self, inputs: Mapping[str, NDArray[Any]]) -> NDArray[Any]:
        try:
            result: NDArray[Any] = self._session.run(self._outputs, inputs)[0]
        except Exception as error:
            raise self._damaged(error) from None
        return result

    def _damaged(self, error: Exception) -> ModelError:
        reason = " ".join(str(error).split())[:200]
        return ModelError(f"{self._model_name}: the network does not run ({reason})")
