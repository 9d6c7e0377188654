"""One recipe's data, ready to train networks on."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from kuzdra.runtime.features import Featurizer
from kuzdra.text.conventions import Conventions
from kuzdra.training.batches import Batcher
from kuzdra.training.data import Corpus, training_sentences
from kuzdra.training.examples import WHOLE_LEXICON, Example, gold_examples
from kuzdra.training.noise import Noise
from kuzdra.training.progress import Reporter
from kuzdra.training.recipe import Recipe
from kuzdra.training.setup import Language, count_forms, fold_of
from kuzdra.training.trainer import Source, Trainer, choose_device


@dataclasses.dataclass
class Materials:
    recipe: Recipe
    corpora: list[Corpus]
    language: Language
    conventions: Conventions
    tagsets: list[str]
    teacher_folder: Path
    student_folder: Path
    reporter: Reporter

    def __post_init__(self) -> None:
        self.gold: list[Source] = []
        self.dev: list[Example] = []
        for corpus in self.corpora:
            scheme = corpus.scheme
            numbers = {tag: n for n, tag in enumerate(self.language.tag_counts[scheme])}
            examples: list[Example] = []
            for index, sentence in enumerate(corpus.train):
                fold = fold_of(index, corpus) if self.language.fold_lexicons else WHOLE_LEXICON
                examples += gold_examples(sentence, scheme, numbers, fold)
            self.gold.append(Source(scheme, examples, corpus.file.repeat))
            self.dev += (e for s in corpus.dev for e in gold_examples(s, scheme, numbers))

    def clean_words(self, raw: Iterable[Example] = ()) -> Counter[str]:
        forms = count_forms(training_sentences(self.corpora))
        forms.update(form for example in raw for form in example.forms)
        words: Counter[str] = Counter()
        for word, count in zip(
            self.language.normalizer.clean([*forms]), forms.values(), strict=True
        ):
            words[word] += count
        return words

    def trainer(self, featurizer: Featurizer, folder: Path, words: Mapping[str, int]) -> Trainer:
        """`words` are the counts of those that augmentation may put into sentences."""
        batcher = Batcher(self.language, featurizer, Noise(self.language, words), choose_device())
        return Trainer(batcher, self.dev, self.tagsets, folder, self.reporter)
