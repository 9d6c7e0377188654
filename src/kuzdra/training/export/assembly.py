"""Gather what training made into the sections of a model file."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np

from kuzdra.evaluation.overlap import checksums
from kuzdra.lexicon.fit import BINDING_FEATURES, permitted_table
from kuzdra.model.schema import CarefulRecord, TagsetRecord
from kuzdra.runtime.model import Model
from kuzdra.runtime.tagset import pack
from kuzdra.tags import Tag
from kuzdra.training.data.corpora import training_sentences
from kuzdra.training.data.examples import WHOLE_LEXICON
from kuzdra.training.export.graphs import (
    export_context,
    export_encoder,
    export_shortlist,
    export_weights,
)
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.materials import Materials
from kuzdra.training.networks.base import Network
from kuzdra.training.tables.lemmas import LemmaLearner
from kuzdra.training.tables.usual_forms import learn_usual_forms


def assemble(
    materials: Materials,
    networks: Sequence[Network[Any]],
    careful: Sequence[Network[Any]],
    base: BaseModel | None,
) -> dict[str, Any]:
    inventory, tagsets = materials.inventory, materials.tagsets
    trainer = materials.trainer(networks[0].inputs, materials.folders.student, {})
    batcher, temperatures = trainer.batcher, trainer.temperatures(networks)
    careful_temperatures = trainer.temperatures([*networks, *careful]) if careful else {}
    view, uses_lexicon = batcher.views[WHOLE_LEXICON], networks[0].steered_by_lexicon
    seen = checksums(sentence.forms for sentence in training_sentences(materials.corpora))
    sections: dict[str, Any] = {
        "model": Model(
            inventory.language,
            inventory.normalizer,
            materials.conventions,
            inventory.lexicon,
            batcher.featurizer,
            view.tables.grammemes,
            export_encoder(networks),
            uses_lexicon,
            tagsets,
            base.model.usual_forms
            if base
            else learn_usual_forms(inventory, materials.corpora, materials.recipe),
        ).record(),
        "characters": networks[0].character_vectors(batcher.featurizer),
        "checksums": np.union1d(seen, base.checksums) if base else seen,
        "training": {
            "arch": materials.recipe.arch,
            "settings": msgspec.structs.asdict(networks[0].settings),
            "counts": {name: list(inventory.tag_counts[name].values()) for name in tagsets},
            "members": [export_weights(network, tagsets) for network in networks],
        },
    }
    for number, name in enumerate(tagsets):
        tags, lexicon = list(inventory.tag_counts[name]), inventory.lexicon
        own = list(training_sentences(materials.corpora, name))
        others = list(training_sentences(c for c in materials.corpora if c.tagset != name))
        inherited = base and base.tagsets.get(name)
        learner = LemmaLearner(inventory, name, view.fit[name], own)
        first = sections["tagset0"].lemmas if number else None
        rules = learner.learn(others, inherited.lemmas if inherited else None, first)
        if number == 0:
            learner.add_expansions(materials.recipe.expansions)
        context, output = export_context(networks, name)
        forbids = uses_lexicon and lexicon.dictionary
        sections[f"tagset{number}"] = TagsetRecord(
            list(tags),
            view.fit[name],
            pack(permitted_table(lexicon.paradigms.tags, tags))
            if forbids
            else np.zeros(0, np.uint64),
            rules,
            context,
            export_shortlist(networks, name),
            temperatures.get(name, inherited.temperature if inherited else 1.0),
            _foreign_tag(inventory.tag_counts[name]),
            binding_features=BINDING_FEATURES,
            output=output,
        )
        if careful:
            context, output = export_context(networks, name, careful)
            temperature = careful_temperatures.get(name, 1.0)
            sections[f"tagset{number}"].careful = CarefulRecord(context, temperature, output)
    return sections


def _foreign_tag(counts: Counter[Tag]) -> int:
    numbers = {tag: number for number, tag in enumerate(counts)}
    return numbers.get(Tag("X", "Foreign=Yes"), numbers.get(Tag("X"), -1))
