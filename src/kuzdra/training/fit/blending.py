"""Fine-tuning that forgets little: the tuned weights are drawn back towards the base's.

What a network forgets grows about as the square of how far its weights have moved, while what it
learns comes early. So going only part of the way keeps most of both.
"""

import math
from collections.abc import Mapping
from typing import Any

from torch import Tensor

from kuzdra.training.fit.trainer import Trainer
from kuzdra.training.networks.base import Network
from kuzdra.training.networks.heads import PARTS

_SHARES = (0.6, 0.4, 0.2, 0.0)
"""Of the base, in the order in which they are tried."""


def keep_base(
    network: Network[Any],
    base: Mapping[str, Tensor],
    base_parts: set[str],
    trainer: Trainer,
    share: float | None,
) -> None:
    """Mix that share of the `base` weights into the network.

    Without one, the greatest share that costs no more development accuracy than chance explains.
    So a corpus with conventions of its own is followed all the way.
    """
    tuned = {name: weights.clone() for name, weights in network.state_dict().items()}
    anchor = {name: base[name].to(weights.device) for name, weights in tuned.items()}
    new_parts = [row for part, row in network.heads.part_numbers.items() if part not in base_parts]
    anchor[PARTS][new_parts] = tuned[PARTS][new_parts]  # the base has nothing to say of them
    accuracy, words = _accuracy(network, trainer), sum(len(each.forms) for each in trainer.dev)
    least = accuracy - math.sqrt(accuracy * (1 - accuracy) / max(words, 1))  # one standard error
    usual = _SHARES if words else _SHARES[-1:]
    for chosen in usual if share is None else [share]:
        network.load_state_dict(
            {
                name: weights.lerp(anchor[name], chosen) if weights.is_floating_point() else weights
                for name, weights in tuned.items()
            }
        )
        if _accuracy(network, trainer) >= least:
            break
    trainer.reporter.say(f"the weights are {chosen:.0%} the base's")


def _accuracy(network: Network[Any], trainer: Trainer) -> float:
    accuracies = trainer.accuracies([network]).values()
    return sum(accuracies) / max(len(accuracies), 1)
