"""A teacher that is cheap on a CPU: BiLSTMs over a transformer that is never trained.

The transformer reads each gold sentence once, however many members and epochs learn from it.
"""

import msgspec
import torch
from torch import Tensor, nn

from kuzdra.training.data.batches import Batch
from kuzdra.training.devices import has_bfloat16
from kuzdra.training.networks.base import to_grid
from kuzdra.training.networks.default import DefaultNetwork
from kuzdra.training.networks.layers import drop
from kuzdra.training.networks.transformer import Transformer
from kuzdra.training.tables.inventory import Inventory

_SHAPES = ({"lstm": [192], "gate_width": 128}, {"lstm": [128, 128], "gate_width": 0})
"""The members take turns, since networks that differ in shape err in different places."""
_AVERAGED_LAYERS, _BRIDGE_WIDTH = 4, 256
_STATE_DROPOUT, _BRIDGE_SCALE = 0.2, 0.3


class StateReader:
    """Gives the transformer's state at each word, and remembers the sentences that it has read."""

    def __init__(self, transformer: Transformer, device: torch.device) -> None:
        precision = torch.bfloat16 if has_bfloat16(device) else torch.float32
        self.transformer = transformer.to(device, precision).eval()
        self.remembers_all = True
        """Otherwise only the last batch, which each member asks for in turn."""
        self._states: dict[tuple[str, ...], Tensor] = {}

    @torch.no_grad()
    def __call__(self, sentences: list[list[str]]) -> Tensor:
        if any(tuple(forms) not in self._states for forms in sentences):
            if not self.remembers_all:
                self._states.clear()
            new = [forms for forms in sentences if tuple(forms) not in self._states]
            with torch.autocast(self.transformer.model.device.type, enabled=False):
                rows = self.transformer(new, _AVERAGED_LAYERS).bfloat16()
            self._states.update(zip(map(tuple, new), rows.split([*map(len, new)]), strict=True))
        return torch.cat([self._states[tuple(forms)] for forms in sentences]).float()


class FrozenMember(DefaultNetwork):
    """Reads the starting model's word vectors beside the transformer's states."""

    augments = False  # the transformer would have to read each changed sentence

    def __init__(
        self, start: DefaultNetwork, number: int, inventory: Inventory, reader: StateReader
    ) -> None:
        shape = _SHAPES[number % len(_SHAPES)]
        settings = msgspec.structs.replace(
            start.settings, dropout=0.25, word_dropout=0.2, shortlist=False, **shape
        )
        super().__init__(settings, start.inputs, inventory, extra_width=_BRIDGE_WIDTH)
        self.borrow_encoder(start)
        self.reader = reader
        self.standardize = nn.BatchNorm1d(reader.transformer.width, affine=False, momentum=0.02)
        self.bridge = nn.Linear(reader.transformer.width, _BRIDGE_WIDTH)

    def contextualize(self, grid: Tensor, batch: Batch) -> Tensor:
        states = self.reader(batch.sentences)
        self.standardize.train(self.training and len(states) > 1)  # one word has no variance
        states = self.standardize(states)
        # One mask for the batch is far cheaper to draw than one for each word.
        states = drop(states[:, None], _STATE_DROPOUT, self.training)[:, 0]
        rows = (_BRIDGE_SCALE * self.bridge(states)).tanh()
        return super().contextualize(torch.cat([grid, to_grid(rows, batch)], -1), batch)
