"""Networks whose training is over, kept so that a later run need only learn tables and export.

The file has the networks' own inputs and the names of their tags' parts. So it stays good when
the lexicon, the tokenisation or the numbering of tags has changed since.
"""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import torch

from kuzdra.runtime.features import Featurizer
from kuzdra.training.devices import choose_device
from kuzdra.training.fingerprints import source_commit
from kuzdra.training.fit.checkpoint import load_state, save_state
from kuzdra.training.networks.base import Network, copy_named_rows
from kuzdra.training.networks.heads import PARTS
from kuzdra.training.tables.inventory import Inventory

_FILE = "finished.pt"


class Finished(NamedTuple):
    """Trained networks, and the commit of the code that trained them."""

    networks: list[Network[Any]]
    commit: str


def finish(folder: Path, networks: list[Network[Any]]) -> Finished:
    members = [
        {
            "settings": msgspec.structs.asdict(network.settings),
            "parts": list(network.heads.part_numbers),
            "weights": network.state_dict(),
        }
        for network in networks
    ]
    inputs, commit = msgspec.to_builtins(networks[0].inputs), source_commit()
    save_state(folder / _FILE, {"inputs": inputs, "members": members, "commit": commit})
    return Finished(networks, commit)


def read_finished(folder: Path, kind: type[Network[Any]], inventory: Inventory) -> Finished | None:
    if not (folder / _FILE).exists():
        return None
    saved = load_state(folder / _FILE)
    featurizer = msgspec.convert(saved["inputs"], Featurizer)
    networks = []
    for member in saved["members"]:
        network = kind(kind.settings_type(**member["settings"]), featurizer, inventory)
        weights, parts = member["weights"], torch.zeros_like(network.heads.parts.weight)
        copy_named_rows(weights[PARTS], member["parts"], parts, list(network.heads.part_numbers))
        network.load_state_dict(weights | {PARTS: parts})
        networks.append(network.to(choose_device()))
    return Finished(networks, saved["commit"])
