"""Build the bundled Russian model, in two rounds.

The first is ru.toml. In the second, two BiLSTMs learn the gold tags from a frozen transformer.
With the first model they label the raw sentences that it doubts most, and it goes on learning from
those labels. WORK keeps the first model, checkpoints and labels, and the same command resumes.
"""

import argparse
import dataclasses
import functools
import random
from pathlib import Path

import numpy as np
import torch
from torch import nn

import kuzdra
from kuzdra.arrays import offsets
from kuzdra.training import pipeline
from kuzdra.training.data.examples import Example, group
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.fit.distillation import raw_sentences, read_shard, write_shard
from kuzdra.training.fit.student import train_students
from kuzdra.training.fit.trainer import Trainer
from kuzdra.training.networks.base import to_grid
from kuzdra.training.networks.default import DefaultNetwork, Settings
from kuzdra.training.networks.layers import Dense, Recurrent, drop
from kuzdra.training.networks.transformer import Transformer
from kuzdra.training.recipe import Recipe, build, merged, read_recipe

FOLDER, FIRST = Path(__file__).parent, "first.kuzdra"
MEMBERS = [{"lstm": [192], "gate_width": 128}, {"lstm": [128, 128], "gate_width": 0}]
AVERAGED_LAYERS, BRIDGE_WIDTH = 4, 256
TEMPERATURE = 1.25
"""The members are overconfident on development data."""
OTHER_GOLD_SENTENCES = {"opencorpora": 0, "opencorpora-2017": 9000}
SHARDS, SHARD_SENTENCES = 58, 2500
MODERN_WEIGHT = 1.5
OTHER_TEXT = {  # the words to choose from, and a weight on their doubt
    "opencorpora": (2_000_000, 1),
    "ruslit-prose": (1_000_000, 0.75),
    "rusdracor": (400_000, 0.75),
    "ruslit-poems": (250_000, 0.5),
    "rifma-poetry": (200_000, 0.5),
    "commonvoice": (150_000, MODERN_WEIGHT),
}


def second_recipe(data, changes=None):
    first, second = (read_recipe(FOLDER / f"{n}.toml", data) for n in ("ru", "ru-second-round"))
    lists = {"raw": first["raw"] + second["raw"], "lexicons": first["lexicons"]}
    recipe = build(Recipe, merged(merged(first, second | lists), changes or {}))
    for file in recipe.raw:
        file.words, _ = words_and_weight(file)
    return recipe


def words_and_weight(file):
    return OTHER_TEXT.get(Path(file.path).name.partition(".")[0], (file.words, MODERN_WEIGHT))


class FirstModel(BaseModel):
    def __init__(self, path, inventory):
        super().__init__(path)
        self.inventory = inventory  # with the tagsets that the file leaves out

    def network(self):
        settings = build(Settings, self._state["settings"])
        network = DefaultNetwork(settings, self.model.featurizer, self.inventory)
        super().restore(network, 0)
        return network

    def restore(self, network, member):
        """The gated layer is new, and starts by adding nothing."""
        network.load_state_dict(self.network().state_dict(), strict=False)
        for weights in network.gated.parameters():
            nn.init.zeros_(weights)


class Member(DefaultNetwork):
    """The first model's word encoder, frozen, beside the transformer's states."""

    def __init__(self, sizes, first, featurizer, inventory, states):
        settings = dataclasses.replace(
            first.settings, dropout=0.25, word_dropout=0.2, shortlist=False, **sizes
        )
        super().__init__(settings, featurizer, inventory)
        for name in ("letters", "affixes", "word", "shape", "mix", "project", "heads"):
            self.get_submodule(name).load_state_dict(first.get_submodule(name).state_dict())
            self.get_submodule(name).requires_grad_(name == "heads")
        self.states, sample = states, torch.cat([*states.values()][::20]).float()
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("scale", 1 / sample.std(0))
        self.bridge = nn.Linear(sample.shape[1], BRIDGE_WIDTH)
        self.lstm = Recurrent(self.vector_width + BRIDGE_WIDTH, settings.lstm, settings.dropout)
        width = self.lstm.width + self.vector_width + BRIDGE_WIDTH
        self.join = Dense(width, settings.hidden_width)
        if settings.gate_width:
            self.gates = Dense(width, 2 * settings.gate_width)

    def contextualize(self, grid, batch):
        rows = torch.cat([self.states[tuple(forms)] for forms in batch.sentences])
        rows = drop((rows - self.mean) * self.scale, 0.2, self.training)
        rows = (0.3 * self.bridge(rows)).tanh()
        return super().contextualize(torch.cat([grid, to_grid(rows, batch)], -1), batch)


class Teacher(Trainer):
    def __init__(self, materials, first):
        featurizer, inventory, recipe = (
            first.model.featurizer,
            materials.inventory,
            materials.recipe,
        )
        super().__init__(**vars(materials.trainer(featurizer, materials.teacher_folder, {})))
        # The transformer reads each sentence once, so there can be no augmentation.
        self.batcher.noise = lambda example, chance: example
        device = self.batcher.device
        self.transformer = Transformer(recipe.teacher, inventory.normalizer).to(device).eval()
        gold, self.states = [], {}
        for source in materials.gold:
            count = OTHER_GOLD_SENTENCES.get(source.name, len(source.examples))
            gold.append(source._replace(examples=random.Random(0).sample(source.examples, count)))
        self.read([*self.dev, *(example for source in gold for example in source.examples)])
        self.networks = [first.network().to(device)]
        for seed, sizes in enumerate(MEMBERS):
            torch.manual_seed(seed)
            member = Member(sizes, self.networks[0], featurizer, inventory, self.states).to(device)
            self.fit(f"member {seed + 1}", member, gold, recipe.teacher.training, seed)
            self.networks.append(member)

    @torch.no_grad()
    def read(self, examples):
        self.states.clear()
        for chosen in group(examples, 600):
            sentences = [example.forms for example in chosen]
            rows = self.transformer(sentences, AVERAGED_LAYERS).half()
            self.states |= zip(
                map(tuple, sentences), rows.split([*map(len, sentences)]), strict=True
            )

    def predict(self, networks, batch):
        return [scores / TEMPERATURE for scores in super().predict(networks, batch)]


def doubts(tagger, sentences):
    """Of each sentence: how unsure the tagger is of its Russian words, for its length."""
    tokens = tagger.tag_tokens(sentences)
    unsure = [
        min(1 - t.confidence, 0.4) * (t.form[0].isalpha() and t.form[0] > "z") for t in tokens
    ]
    lengths = np.array([*map(len, sentences)])
    return np.add.reduceat(unsure, offsets(lengths)[:-1]) / (lengths + 4)


def lessons(data, work):
    """The second round's materials, all raw sentences, and the model-labelled ones."""
    if not (first_path := work / FIRST).exists():
        work.mkdir(exist_ok=True)
        kuzdra.train(output=first_path, recipe=FOLDER / "ru.toml", data=data)
    recipe = second_recipe(data)
    materials = pipeline.prepare(recipe, None, work, quiet=False)
    files = raw_sentences(materials)
    sentences = [sentence for file in files for sentence in file]
    tagger = kuzdra.load(first_path, tagset="morphorueval")
    teacher = functools.cache(
        lambda: Teacher(materials, FirstModel(first_path, materials.inventory))
    )

    @functools.cache
    def ranked():
        pairs = zip(recipe.raw, files, strict=True)
        doubt = np.concatenate([words_and_weight(file)[1] * doubts(tagger, s) for file, s in pairs])
        return [sentences[index] for index in (-doubt).argsort(kind="stable")]

    taught = []
    for number in range(SHARDS):
        path = materials.teacher_folder / f"doubtful-{number}.npz"
        if not path.exists():
            shard = ranked()[number * SHARD_SENTENCES :][:SHARD_SENTENCES]
            teacher().read([Example(forms, {}) for forms in shard])
            write_shard(path, shard, teacher(), teacher().networks, f"labelling shard {number + 1}")
        taught += read_shard(path, materials.tagsets)
    return materials, sentences, taught


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "work", "output"):
        parser.add_argument(name, type=Path, metavar=name.upper())
    options = parser.parse_args()
    materials, sentences, taught = lessons(options.data, options.work)
    first = FirstModel(options.work / FIRST, materials.inventory)
    trainer, networks = train_students(materials, taught, first)
    pipeline.write_model(materials, trainer, networks, sentences, options.output)


if __name__ == "__main__":
    main()
