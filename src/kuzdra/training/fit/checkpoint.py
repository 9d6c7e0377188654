"""Where a stage of training stands, on disk."""

import contextlib
import io
import pickle
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from kuzdra.errors import InputError
from kuzdra.formats.files import replacing
from kuzdra.training.networks.base import Network

CHECKPOINT_SECONDS = 120
_DAMAGE = (
    RuntimeError,
    ValueError,
    LookupError,
    EOFError,
    OSError,
    pickle.UnpicklingError,
    zipfile.BadZipFile,
)


def save_state(path: Path, state: dict[str, Any]) -> None:
    buffer = io.BytesIO()  # PyTorch would report a full disk as a fault of its own
    torch.save(state, buffer)
    with replacing(path) as stream:
        stream.write(buffer.getbuffer())


def load_state(path: Path) -> dict[str, Any]:
    with checking(path):
        state: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    return state


@contextlib.contextmanager
def checking(path: Path) -> Iterator[None]:
    """Report whatever goes wrong inside the block as damage to this checkpoint."""
    try:
        yield
    except _DAMAGE:
        raise InputError(
            f"{path}: the checkpoint is damaged, or is another version's; delete it and run again"
        ) from None


class Checkpoint:
    """A stage's epoch and step, its network and optimiser, and its best weights so far."""

    def __init__(self, path: Path, network: Network[Any], optimizer: torch.optim.Optimizer) -> None:
        self.path, self.network, self.optimizer = path, network, optimizer
        self.epoch = self.step = 0
        self.best: dict[str, Tensor] = {}
        self.best_score = -1.0
        self.saved_at = time.monotonic()

    def resume(self) -> bool:
        if not self.path.exists():
            return False
        state = load_state(self.path)
        with checking(self.path):
            self.epoch, self.step, self.best, self.best_score = state["progress"]
            self.network.load_state_dict(state.get("network", self.best), strict=False)
            if "optimizer" in state:
                self.optimizer.load_state_dict(state["optimizer"])
        return True

    def keep_if_best(self, score: float) -> None:
        if score >= self.best_score:
            self.best_score = score
            self.best = {name: value.clone() for name, value in self._weights().items()}

    def end_epoch(self, last: bool) -> None:
        self.epoch, self.step = self.epoch + 1, 0
        self._save(finished=last)

    def save_if_due(self) -> None:
        if time.monotonic() - self.saved_at > CHECKPOINT_SECONDS:
            self._save(finished=False)

    def _weights(self) -> dict[str, Tensor]:
        frozen = {name for name, p in self.network.named_parameters() if not p.requires_grad}
        return {name: v for name, v in self.network.state_dict().items() if name not in frozen}

    def _save(self, finished: bool) -> None:
        state: dict[str, Any] = {"progress": (self.epoch, self.step, self.best, self.best_score)}
        if not finished:
            state |= {"network": self._weights(), "optimizer": self.optimizer.state_dict()}
        save_state(self.path, state)
        self.saved_at = time.monotonic()
