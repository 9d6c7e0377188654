"""The architectures. Each is a word encoder and a context network, in PyTorch and as ONNX."""

from typing import Any

from kuzdra.training.networks.base import Network
from kuzdra.training.networks.default import DefaultNetwork
from kuzdra.training.networks.papers.baseline import Baseline
from kuzdra.training.networks.papers.charff import CharFF
from kuzdra.training.networks.papers.lexlstm import LexLSTM

ARCHITECTURES: dict[str, type[Network[Any]]] = {
    "default": DefaultNetwork,
    "charff": CharFF,
    "lexlstm": LexLSTM,
    "baseline": Baseline,
}
