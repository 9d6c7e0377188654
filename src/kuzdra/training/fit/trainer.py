"""The optimiser's loop: one stage of training, resumable at any step."""

import dataclasses
import math
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import torch
from torch import Tensor

from kuzdra.training.data.batches import Batch, Batcher, BatchTarget
from kuzdra.training.data.examples import Example, group
from kuzdra.training.devices import fast_precision
from kuzdra.training.fit.checkpoint import Checkpoint
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.shortlist import listed
from kuzdra.training.progress import Reporter
from kuzdra.training.recipe import Stage

LEAST_STEPS = 1000
_WARM_UP_SHARE = 0.04
_SHORTLIST_STEPS = 1500
"""A shortlist learns quickly, so in longer stages it sits some steps out."""
_JUDGED_EPOCHS = 8
"""As the rate falls the last epochs are best, so of the earlier ones every fifth is scored."""
_LEAST_TO_CALIBRATE = 500


class Pool(NamedTuple):
    """Examples, with their tagset (or `raw`) and how often an epoch shows them."""

    name: str
    examples: list[Example]
    repeat: float = 1.0


@dataclasses.dataclass
class Trainer:
    batcher: Batcher
    dev: list[Example]
    tagsets: list[str]
    folder: Path
    reporter: Reporter

    def fit(
        self,
        name: str,
        network: Network[Any],
        sources: Sequence[Pool],
        stage: Stage,
        seed: int,
        slow_rates: Mapping[str, float] = {},
        may_stay: bool = False,
    ) -> None:
        """Train, and leave the network as it was after the epoch with the best development score.

        Parameters under a name in `slow_rates` learn at that rate. With `may_stay`, the network as
        it came competes with the epochs.
        """
        mix = [(s.examples, s.repeat * stage.factor(s.name)) for s in sources]
        words = sum(repeat * sum(len(e.forms) for e in examples) for examples, repeat in mix)
        stage = _completed(stage, network.default_stage, words)
        optimizer = _optimizer(network, stage, slow_rates)
        rates = [each["lr"] for each in optimizer.param_groups]
        checkpoint = Checkpoint(self.folder / f"{name.replace(' ', '-')}.pt", network, optimizer)
        if checkpoint.resume():
            self.reporter.say(f"{name}: resuming after {checkpoint.epoch} of {stage.epochs} epochs")
        elif may_stay:
            checkpoint.keep_if_best(self._score(self.accuracies([network])))

        while (epoch := checkpoint.epoch) < stage.epochs:
            order = random.Random(f"{seed} {name} {epoch}")
            batches = group(_sample(mix, order), stage.batch_words, network.length_buckets)
            order.shuffle(batches)
            interval = min(1 + len(batches) * stage.epochs // _SHORTLIST_STEPS, 4)
            label, started = f"{name}, epoch {epoch + 1} of {stage.epochs}", time.monotonic()
            network.train()
            for step in self.reporter.track(range(checkpoint.step, len(batches)), label):
                if network.anneals:
                    done = (epoch + (step + 0.5) / len(batches)) / stage.epochs
                    for settings, rate in zip(optimizer.param_groups, rates, strict=True):
                        settings["lr"] = rate * min(done / _WARM_UP_SHARE, 1 - done)
                # Each step has its own seed, so a resumed run goes on as if it had never stopped.
                chance = random.Random(f"{seed} {name} {epoch} {step}")
                torch.manual_seed(chance.getrandbits(32))
                batch = self.batcher(batches[step], chance if network.augments else None)
                self._step(network, optimizer, batch, stage.batch_words, step % interval == 0)
                checkpoint.step = step + 1
                checkpoint.save_if_due()
            scores = ""
            if (
                not network.improves_late
                or stage.epochs - epoch <= _JUDGED_EPOCHS
                or epoch % 5 == 4
            ):
                accuracies = self.accuracies([network])
                checkpoint.keep_if_best(self._score(accuracies))
                scores = f": {describe_accuracies(accuracies)}"
            checkpoint.end_epoch(last=epoch + 1 == stage.epochs)
            self.reporter.say(f"{label} ({time.monotonic() - started:.0f} s){scores}")
        network.load_state_dict(checkpoint.best, strict=False)

    def _score(self, accuracies: Mapping[str, float]) -> float:
        return sum(accuracies.get(tagset, 0) for tagset in self.tagsets)

    def _step(
        self,
        network: Network[Any],
        optimizer: torch.optim.Optimizer,
        batch: Batch,
        words: int,
        with_shortlist: bool,
    ) -> None:
        with fast_precision(self.batcher.device):
            vectors, hidden = network(batch)
            losses = []
            for target in batch.targets:
                scores = network.scores(hidden, target)
                losses.append(_loss(scores, target.words, target, network.smoothing))
                if with_shortlist and network.shortlist and target.tagset in self.tagsets:
                    scores = network.shortlist(vectors, network.heads, target.tagset)
                    losses.append(_loss(scores, batch.word_rows[target.rows][target.words], target))
        torch.autograd.backward(torch.stack(losses).sum() / words)
        # Word tables are large, and their gradients never explode.
        dense = [p for p in network.parameters() if len(p) < 5000]
        torch.nn.utils.clip_grad_norm_(dense, 1.0)
        optimizer.step()
        optimizer.zero_grad()

    @torch.no_grad()
    def accuracies(self, networks: Sequence[Network[Any]]) -> dict[str, float]:
        """By tagset, the share of development words whose whole tag the networks get right."""
        right: Counter[str] = Counter()
        total: Counter[str] = Counter()
        for examples in group(self.dev, 2000):
            batch = self.batcher(examples)
            for target, scores in zip(batch.targets, self.predict(networks, batch), strict=True):
                right[target.tagset] += int((scores.argmax(1)[target.words] == target.tags).sum())
                total[target.tagset] += len(torch.unique(target.words))
        return {tagset: right[tagset] / total[tagset] for tagset in sorted(total)}

    @torch.no_grad()
    def predict(self, networks: Sequence[Network[Any]], batch: Batch) -> list[Tensor]:
        """For each of the batch's targets, the networks' mean scores."""
        with fast_precision(self.batcher.device):
            states = [(network, network.eval()(batch)[1]) for network in networks]
            return [
                torch.stack([network.scores(hidden, target) for network, hidden in states]).mean(0)
                for target in batch.targets
            ]

    @torch.no_grad()
    def temperatures(self, networks: Sequence[Network[Any]]) -> dict[str, float]:
        """By tagset, what to divide scores by for confidence to match development accuracy."""
        choices = torch.linspace(0.5, 2.5, 41).tolist()
        excess: dict[str, Tensor] = defaultdict(lambda: torch.zeros(len(choices)))
        total: Counter[str] = Counter()
        for examples in group(self.dev, 2000):
            batch = self.batcher(examples)
            for target, scores in zip(batch.targets, self.predict(networks, batch), strict=True):
                scores[_unlisted(networks, batch, target)] = -torch.inf
                right = (scores.argmax(1)[target.words] == target.tags).sum()
                best = scores[torch.unique(target.words)].topk(min(20, scores.shape[1])).values
                confidence = torch.stack([(best / t).softmax(1)[:, 0].sum() for t in choices])
                excess[target.tagset] += (confidence - right).cpu()
                total[target.tagset] += len(best)
        measured = (tagset for tagset in total if total[tagset] >= _LEAST_TO_CALIBRATE)
        return {tagset: choices[int(excess[tagset].abs().argmin())] for tagset in measured}

    @torch.no_grad()
    def widen_ranges(self, network: Network[Any], examples: Iterable[Example]) -> None:
        """Widen the ranges that the export will quantise to, until they hold these examples."""
        for batch in map(self.batcher, group(examples, 2000)):
            self.predict([network], batch)
            if network.shortlist:
                vectors = network.encode(batch.features)
                network.shortlist(vectors, network.heads, self.tagsets[0])


def describe_accuracies(accuracies: Mapping[str, float]) -> str:
    scores = ", ".join(f"{tagset} {share:.2%}" for tagset, share in accuracies.items())
    return f"development tags right: {scores}" if scores else "no development data"


def _unlisted(networks: Sequence[Network[Any]], batch: Batch, target: BatchTarget) -> Tensor:
    """For each of the target's words, the tags that the export will leave off its shortlist."""
    members = [
        network.shortlist(network.encode(batch.features), network.heads, target.tagset)
        for network in networks
        if network.shortlist
    ]
    if not members:
        return torch.zeros_like(target.bonus, dtype=torch.bool)
    scores = torch.stack(members).mean(0)[batch.word_rows[target.rows]]
    return ~listed(scores)


def _completed(stage: Stage, defaults: Stage, words: float) -> Stage:
    """Small corpora get small batches and more epochs, and large ones the reverse."""
    batch_words = stage.batch_words or round(min(max(2.5 * math.sqrt(words), 100), 2000))
    epochs = max(3, round(defaults.epochs * min(1, math.sqrt(50_000 / max(words, 1)))))
    epochs = max(epochs, min(100, math.ceil(LEAST_STEPS * batch_words / max(words, 1))))
    return msgspec.structs.replace(
        stage,
        epochs=stage.epochs or epochs,
        learning_rate=stage.learning_rate or defaults.learning_rate,
        batch_words=batch_words,
    )


def _optimizer(
    network: Network[Any], stage: Stage, slow_rates: Mapping[str, float]
) -> torch.optim.Optimizer:
    by_rate: dict[float, list[Tensor]] = {}
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            rate = slow_rates.get(name.partition(".")[0], stage.learning_rate)
            by_rate.setdefault(rate, []).append(parameter)
    groups = [{"params": parameters, "lr": rate} for rate, parameters in by_rate.items()]
    if stage.optimizer == "rmsprop":
        return torch.optim.RMSprop(groups, alpha=0.9)
    if network.decays_weights:
        return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    return torch.optim.Adam(groups, fused=True)


def _sample(mix: Iterable[tuple[list[Example], float]], order: random.Random) -> list[Example]:
    chosen: list[Example] = []
    for examples, repeat in mix:
        chosen += examples * int(repeat) + order.sample(examples, round(repeat % 1 * len(examples)))
    order.shuffle(chosen)
    return chosen


def _loss(scores: Tensor, rows: Tensor, target: BatchTarget, smoothing: float = 0) -> Tensor:
    """Against a teacher's weights, cross-entropy; otherwise that of the possible tags' sum.

    `rows` has the row of the scores for each of the target's entries.
    """
    everything = scores.log_softmax(1)
    chosen = everything[rows, target.tags]
    if target.weights is not None:
        return -(target.weights * chosen).sum()
    labelled = torch.unique_consecutive(target.words)
    sums = chosen.new_zeros(len(target.rows)).index_add(0, target.words, chosen.exp())
    loss = -(sums[labelled] + 1e-30).log().sum()
    return torch.lerp(loss, -everything[labelled].mean(1).sum(), smoothing) if smoothing else loss
