"""The stages that a shipped network goes through."""

import random
from typing import Any, NamedTuple

from kuzdra.training.data.examples import Example
from kuzdra.training.fit.trainer import Pool, Trainer
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.layers import Range
from kuzdra.training.recipe import Stage

_FINE_TUNING = Stage(epochs=3, learning_rate=5e-4)
_RANGE_SENTENCES = 1000


class Course(NamedTuple):
    """What a network learns from: the gold corpora, and any sentences that a teacher labelled."""

    trainer: Trainer
    gold: list[Pool]
    raw: list[Example]

    def fit(
        self, network: Network[Any], first: Stage, fine_tuning: Stage | bool, seed: int, name: str
    ) -> None:
        """One stage on gold or, with raw text, pretraining on both and then fine-tuning on gold.

        `name` has a `{}` for the stage's name.
        """
        network.to(self.trainer.batcher.device)
        if not self.raw:
            self.trainer.fit(name.format("training"), network, self.gold, first, seed)
            return
        pools = [*self.gold, Pool("raw", self.raw)]
        self.trainer.fit(name.format("pretraining"), network, pools, first, seed)
        if fine_tuning:
            given = Stage() if fine_tuning is True else fine_tuning
            stage = Stage(
                given.epochs or _FINE_TUNING.epochs,
                given.learning_rate or _FINE_TUNING.learning_rate,
                given.batch_words,
                given.optimizer,
                {"raw": 0.0} | given.mix,
            )
            self.trainer.fit(name.format("fine-tuning"), network, pools, stage, seed, may_stay=True)

    def measure_ranges(self, network: Network[Any], afresh: bool = True) -> None:
        """Set the ranges that the export will quantise to, so that they hold a sample of text."""
        if afresh:
            for module in network.modules():
                if isinstance(module, Range):
                    module.bounds.zero_()
        network.to(self.trainer.batcher.device)
        for examples in ([example for pool in self.gold for example in pool.examples], self.raw):
            sample = random.Random(0).sample(examples, min(len(examples), _RANGE_SENTENCES))
            self.trainer.widen_ranges(network, sample)
