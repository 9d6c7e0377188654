"""The teacher: the default network, reading a pretrained transformer as well. It never ships."""

import functools
from typing import cast

import torch
from torch import Tensor, nn

from kuzdra.errors import InputError, needs_extra
from kuzdra.runtime.features import Featurizer
from kuzdra.text.normalize import Normalizer
from kuzdra.training.data.batches import Batch
from kuzdra.training.networks import base
from kuzdra.training.networks.default import DefaultNetwork, Settings
from kuzdra.training.networks.layers import drop
from kuzdra.training.recipe import Stage, TeacherSettings
from kuzdra.training.tables.inventory import Inventory

with needs_extra("teacher"):
    import transformers

_ROW_WIDTH = 100
_UNSEEN = -1e4
"""Added to the attention between pieces of different sentences."""


class TransformerTeacher(DefaultNetwork):
    default_stage = Stage(epochs=30, learning_rate=4e-3)

    def __init__(
        self,
        settings: Settings,
        featurizer: Featurizer,
        inventory: Inventory,
        teacher: TeacherSettings,
    ) -> None:
        super().__init__(settings, featurizer, inventory)
        self.transformer = Transformer(teacher, inventory.normalizer)
        self.widths = [settings.vector_width, settings.hidden_width]
        self.bridge = nn.Linear(self.transformer.width, sum(self.widths))
        nn.init.zeros_(self.bridge.weight)
        nn.init.zeros_(self.bridge.bias)
        self.reads_transformer = True

    def contextualize(self, grid: Tensor, batch: Batch) -> Tensor:
        if not self.reads_transformer:
            return super().contextualize(grid, batch)
        # Scaled down, as the bridge learns at the rate of the small network.
        states = 0.1 * drop(self.transformer(batch.sentences), 0.1, self.training)
        below, above = self.bridge(states).split(self.widths, 1)
        hidden: Tensor = super().contextualize(grid + base.to_grid(below, batch), batch) + above
        return hidden


class Transformer(nn.Module):
    """A pretrained transformer that gives a row for each word."""

    def __init__(self, teacher: TeacherSettings, normalizer: Normalizer) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(teacher.transformer)
            # Morphology is settled in the middle layers, so the top ones are left off.
            self.model = transformers.AutoModel.from_pretrained(
                teacher.transformer,
                num_hidden_layers=teacher.layers,
                add_pooling_layer=False,
                # On a CPU, drawing dropout masks and the fused attention kernel are both slow.
                attention_probs_dropout_prob=0.0,
                hidden_dropout_prob=0.0,
                attn_implementation="eager",
            )
        except OSError as error:
            reason = str(error).partition("\n")[0]
            raise InputError(f"cannot load the teacher {teacher.transformer}: {reason}") from None
        self.model.embeddings.requires_grad_(False)
        self.width, self.normalizer = 2 * self.model.config.hidden_size, normalizer
        # RoBERTa numbers its positions from after the padding's.
        self._first_position = 1 + getattr(self.model.embeddings, "padding_idx", -1)
        self._pieces = functools.lru_cache(1 << 18)(self._split)

    def forward(self, sentences: list[list[str]], layers: int = 1) -> Tensor:
        """The states of each word's first and last piece, averaged over so many top layers."""
        # Sentences are packed side by side, each attending only to itself, to waste no padding.
        tokenizer, device = self.tokenizer, self.model.device
        words = [list(map(self._pieces, sentence)) for sentence in sentences]
        sizes = [2 + sum(map(len, sentence)) for sentence in words]
        places, rows, width = _pack(sizes)
        ids, positions = torch.zeros(2, rows * width, dtype=torch.long)
        owners = torch.full_like(ids, -1)
        spans = []
        for number, (sentence, start) in enumerate(zip(words, places, strict=True)):
            pieces = [tokenizer.cls_token_id]
            for word in sentence:
                spans.append((start + len(pieces), start + len(pieces) + len(word) - 1))
                pieces += word
            own = slice(start, start + sizes[number])
            ids[own] = torch.tensor([*pieces, tokenizer.sep_token_id])
            positions[own] = torch.arange(sizes[number]) + self._first_position
            owners[own] = number
        ids, positions, owners = (
            each.view(rows, width).to(device) for each in (ids, positions, owners)
        )
        apart = owners[:, None, :, None] != owners[:, None, None, :]
        mask = _UNSEEN * apart.to(self.model.dtype)
        output = self.model(
            ids, attention_mask=mask, position_ids=positions, output_hidden_states=True
        )
        states = torch.stack(output.hidden_states[-layers:]).mean(0)
        return states.flatten(0, 1)[torch.tensor(spans, device=device)].flatten(1)

    def _split(self, form: str) -> list[int]:
        word = self.normalizer.clean_word(form[:64]).encode(errors="ignore").decode()
        pieces = self.tokenizer.tokenize(" " * word[:1].isalnum() + word)
        pieces = [piece for piece in pieces if piece != "▁"] or [self.tokenizer.unk_token]
        # Four pieces a word keep the longest example within the transformer's 512.
        return cast(list[int], self.tokenizer.convert_tokens_to_ids(pieces[:2] + pieces[2:][-2:]))


def _pack(sizes: list[int]) -> tuple[list[int], int, int]:
    """Spread over rows: each sentence's start in a flat (rows, width) grid, and its shape."""
    rows = max(1, sum(sizes) // max(_ROW_WIDTH, 2 * max(sizes)))
    used, placed = [0] * rows, {}
    for number in sorted(range(len(sizes)), key=lambda number: -sizes[number]):
        row = used.index(min(used))
        placed[number] = row, used[row]
        used[row] += sizes[number]
    width = -(-max(used) // 8) * 8
    return [row * width + start for _, (row, start) in sorted(placed.items())], rows, width
