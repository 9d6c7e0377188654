"""One recipe's data, ready to train networks on."""

import dataclasses
import functools
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from kuzdra.model.schema.text import Conventions
from kuzdra.runtime.features import Featurizer
from kuzdra.runtime.model import parts_of_speech
from kuzdra.text.segmenter import Segmenter
from kuzdra.training.data.batches import Batcher
from kuzdra.training.data.corpora import Corpus, training_sentences
from kuzdra.training.data.examples import WHOLE_LEXICON, Example, gold_examples
from kuzdra.training.data.noise import Noise
from kuzdra.training.data.raw import Sentences, read_raw_files
from kuzdra.training.devices import choose_device
from kuzdra.training.fit.trainer import Pool, Trainer
from kuzdra.training.progress import Reporter
from kuzdra.training.recipe import Recipe
from kuzdra.training.tables.inventory import Inventory, count_forms, fold_of


class Folders(NamedTuple):
    """Where each phase keeps its checkpoints."""

    teacher: Path
    student: Path
    careful: Path
    compact: Path


@dataclasses.dataclass
class Materials:
    """The corpora as examples, the tables learnt from them, and the folders of checkpoints."""

    recipe: Recipe
    corpora: list[Corpus]
    inventory: Inventory
    conventions: Conventions
    tagsets: list[str]
    folders: Folders
    reporter: Reporter

    def __post_init__(self) -> None:
        self.gold: list[Pool] = []
        self.dev: list[Example] = []
        for corpus in self.corpora:
            tagset = corpus.tagset
            numbers = {tag: n for n, tag in enumerate(self.inventory.tag_counts[tagset])}
            examples: list[Example] = []
            for index, sentence in enumerate(corpus.train):
                fold = fold_of(index, corpus) if self.inventory.fold_lexicons else WHOLE_LEXICON
                examples += gold_examples(sentence, tagset, numbers, fold)
            self.gold.append(Pool(tagset, examples, corpus.file.repeat))
            self.dev += (e for s in corpus.dev for e in gold_examples(s, tagset, numbers))

    @functools.cached_property
    def raw_files(self) -> list[Sentences]:
        """The sentences of each raw file."""
        normalizer = self.inventory.normalizer
        known = parts_of_speech(self.inventory.lexicon, normalizer)
        cutter = self.inventory.language.cutter(self.conventions, normalizer, known)
        return read_raw_files(self.recipe, Segmenter(cutter), self.dev)

    def clean_words(self, raw: Iterable[Example] = ()) -> Counter[str]:
        forms = count_forms(training_sentences(self.corpora))
        forms.update(form for example in raw for form in example.forms)
        words: Counter[str] = Counter()
        for word, count in zip(
            self.inventory.normalizer.clean([*forms]), forms.values(), strict=True
        ):
            words[word] += count
        return words

    def trainer(self, featurizer: Featurizer, folder: Path, words: Mapping[str, int]) -> Trainer:
        """`words` are the counts of those that augmentation may put into sentences."""
        # Spliced phrases would teach the base's conventions to a model that is tuned to others.
        noise = Noise(self.inventory, words, may_splice=not self.recipe.init)
        batcher = Batcher(self.inventory, featurizer, noise, choose_device())
        return Trainer(batcher, self.dev, self.tagsets, folder, self.reporter)
