"""Learn one tagset's lemma tables. Each step mends what the tables so far get wrong."""

import copy
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

from kuzdra.arrays import Ints
from kuzdra.formats.corpora import GoldSentence
from kuzdra.lexicon.fit import AGREES
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.lexicon.slots import unpack
from kuzdra.model.schema.lemmas import Casing, Departure, LemmaRules
from kuzdra.tags import Tag
from kuzdra.training.tables.attested import attested_lemmas
from kuzdra.training.tables.cues import learn_cues
from kuzdra.training.tables.edits import learn_edits
from kuzdra.training.tables.evidence import labelled_words, units
from kuzdra.training.tables.inventory import Inventory
from kuzdra.words.batch import Word, describe_word
from kuzdra.words.lemma_case import usual_casing
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.rivals import Contested, Unsettled

_OWN_TAGSET_WEIGHT = 4
_LEAST_RIVAL = 0.02
"""Rarer ones are mostly typos (of for off), and hardly any context outweighs such odds."""
_LEAST_FOR_HEADFORM = 3
_LEAST_FOR_DEPARTURE, _AGREEING = 2, 2 / 3
"""So many tokens, and such a share of those under the tag, must agree against the lexicon."""
_LEAST_OUTSIDE_PARADIGM = 3
_LEAST_AGAINST_TAG = 15
"""Where the lemma is that of a form which the tag rules out: a few such tokens are slips."""
_LEAST_FOR_CASING = 4


class Seen(NamedTuple):
    """A word of the corpora under one tag, with its lemma."""

    word: Word
    tag: Tag
    tag_number: int
    lemma: str
    tokens: int


class LemmaLearner:
    """Learns from the `sentences` of one tagset, whose tags `fit` the lexicon's so."""

    def __init__(
        self, inventory: Inventory, tagset: str, fit: Ints, sentences: list[GoldSentence]
    ) -> None:
        self.inventory, self.fit, self.sentences = inventory, fit, sentences
        self.tags = list(inventory.tag_counts[tagset])
        numbers = {tag: number for number, tag in enumerate(self.tags)}
        normalizer, lexicon = inventory.normalizer, inventory.lexicon
        self.seen = [
            Seen(describe_word(form, normalizer, lexicon), tag, numbers[tag], lemma, count)
            for (form, tag, lemma), count in labelled_words(sentences).items()
            if lemma
        ]
        self.rules = LemmaRules(
            least_rival=_LEAST_RIVAL, homonyms_compete=bool(lexicon.dictionary), by_language=True
        )

    def learn(
        self, others: Sequence[GoldSentence], base: LemmaRules | None, first: LemmaRules | None
    ) -> LemmaRules:
        """`others` are other tagsets' sentences, and `base` the rules to fine-tune.

        What raw text teaches holds for any tagset, so it is taken from the `first` one's rules.
        """
        if base:
            self.rules = copy.deepcopy(base)
        elif self.seen:
            raw = self.inventory.raw
            self._learn_edits(others)
            self._learn_headforms()
            if first and first.cues.lemmas:
                self.rules.cues, self.rules.attested = first.cues, first.attested
            else:
                self.rules.cues = learn_cues(self._lemmatizer(), [*self.sentences, *others], raw)
                self.rules.attested = attested_lemmas(self._lemmatizer(), raw.spellings)
            if not self.inventory.lexicon.dictionary:
                self.rules.units = units(self.sentences)
        self._learn_departures()
        if self.inventory.lexicon.dictionary:
            self._spread_departures()
        if not base:
            self._learn_casing()
        self._learn_cased_lemmas()
        return self.rules

    def add_expansions(self, expansions: Mapping[str, str]) -> None:
        """Without its dot, an abbreviation that is also a word must be tagged as one."""
        lexicon, departures = self.inventory.lexicon, self.rules.departures
        for upos, pairs in expansions.items():
            for short, _, lemma in (pair.partition(":") for pair in pairs.split()):
                tags = map(lexicon.paradigms.tag, lexicon.listed(short))
                is_word = any(tag.upos == upos and "Abbr" not in tag.features for tag in tags)
                feats = "Abbr=Yes" if is_word or len(short) == 1 else None
                departures.setdefault(short, []).insert(0, Departure(upos, feats, lemma))
                departures.setdefault(f"{short}.", []).insert(0, Departure(upos, None, lemma))

    def _lemmatizer(self) -> Lemmatizer:
        inventory = self.inventory
        kind = inventory.language.lemmatizer if self.rules.by_language else Lemmatizer
        return kind(self.rules, self.tags, self.fit, inventory.lexicon, inventory.normalizer)

    def _predictions(self) -> Iterator[tuple[Seen, str]]:
        lemmatizer = self._lemmatizer()
        return ((seen, lemmatizer(seen.word, seen.tag_number)) for seen in self.seen)

    def _learn_edits(self, others: Sequence[GoldSentence]) -> None:
        lexicon, key = self.inventory.lexicon, self.inventory.normalizer.key
        examples = {
            (key(form), tag, key(lemma)): 1 for form, tag, lemma in labelled_words(others) if lemma
        }
        if not lexicon.dictionary:
            paradigms = lexicon.paradigms
            for form in lexicon.table.forms:
                for slot in lexicon.listed(form):
                    lemma = paradigms.form(paradigms.stem(form, slot), paradigms.lemma_slots[slot])
                    examples[form, paradigms.tag(slot).tag, lemma] = 1
            for upos, lemma in sorted({(tag.upos, lemma) for _, tag, lemma in examples}):
                self.rules.known.setdefault(upos, []).append(lemma)
        for seen in self.seen:
            examples[seen.word.key, seen.tag, key(seen.lemma)] = _OWN_TAGSET_WEIGHT
        self.rules.edits = learn_edits(examples, self.tags, keep_rivals=bool(self.rules.known))

    def _learn_headforms(self) -> None:
        """Which form of its paradigm the lemma is, for each kind of form and part of speech."""
        lexicon, normalizer = self.inventory.lexicon, self.inventory.normalizer
        paradigms, choice = lexicon.paradigms, self._lemmatizer().choice
        votes: dict[tuple[Tag, str], Counter[str]] = defaultdict(Counter)
        for word, tag, number, lemma, _ in self.seen if lexicon.dictionary else ():
            slot = choice(word.slots, number).way.slot
            stem, usual = paradigms.stem(word.key, slot), paradigms.lemma_slots.item(slot)
            for head in (usual, *paradigms.slots_beside(slot)):
                if normalizer.fold(paradigms.form(stem, head)) == normalizer.key(lemma):
                    feats = "" if head == usual else paradigms.tag(head).feats
                    votes[_kind_of_form(paradigms.tag(slot), tag.upos), tag.upos][feats] += 1
                    break
        for (kind, upos), counts in sorted(votes.items()):
            feats, count = counts.most_common(1)[0]
            if feats and count >= _LEAST_FOR_HEADFORM and upos != "X":  # foreign homographs
                for number, lexical in enumerate(paradigms.tags):
                    if _kind_of_form(lexical, upos) == kind:
                        self.rules.headforms.setdefault(number, {})[upos] = feats

    def _learn_departures(self) -> None:
        """One holds under the tags that it was seen with or, if they are several, the class."""
        by_tag: dict[tuple[str, str], dict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )
        wrong, least, lemmatizer = set(), {}, self._lemmatizer()
        for seen, ours in self._predictions():
            word, lemma = (seen.word.key, seen.tag.upos), seen.lemma.lower()
            by_tag[word][seen.tag.feats][lemma] += seen.tokens
            if lemma != ours.lower() and not _is_for_context(ours, lemma):
                wrong.add((word, seen.tag.feats, lemma))
                least[word, lemma] = self._least_tokens(seen, lemmatizer)
        for word, lemma in sorted(least):
            tags = by_tag[word]
            agreeing = [f for f, votes in tags.items() if votes[lemma] > _AGREEING * votes.total()]
            if sum(tags[feats][lemma] for feats in agreeing) < least[word, lemma]:
                continue
            key, upos = word
            mended: list[str | None] = [f for f in agreeing if (word, f, lemma) in wrong]
            if mended and len(agreeing) == len(tags) > 1:
                mended = [None]
            for feats in mended:
                self.rules.departures.setdefault(key, []).append(Departure(upos, feats, lemma))

    def _spread_departures(self) -> None:
        """What two forms of a kind show holds for the rest: должен and должна speak for должно."""
        paradigms, lemmatizer = self.inventory.lexicon.paradigms, self._lemmatizer()
        witnesses: dict[tuple[str, range, Tag, str, str], set[str]] = defaultdict(set)
        for word, tag, number, lemma, _ in self.seen:
            if word.is_known and lemmatizer.departure(word.key, tag) == lemma.lower():
                slot = lemmatizer.choice(word.slots, number).way.slot
                lexeme = paradigms.stem(word.key, slot), paradigms.slots_beside(slot)
                kind = _kind_of_form(paradigms.tag(slot), tag.upos)
                if kind.upos == "ADJ":  # a noun's or a pronoun's may hold for one number alone
                    witnesses[*lexeme, kind, tag.upos, lemma.lower()].add(word.key)
        for (stem, slots, kind, upos, lemma), keys in witnesses.items():
            for slot in slots if len(keys) > 1 else ():
                if _kind_of_form(paradigms.tag(slot), upos) == kind:
                    key = self.inventory.normalizer.fold(paradigms.form(stem, slot))
                    self.rules.departures.setdefault(key, [Departure(upos, None, lemma)])

    def _least_tokens(self, seen: Seen, lemmatizer: Lemmatizer) -> int:
        """How many tokens must agree on the lemma."""
        paradigms, word = self.inventory.lexicon.paradigms, seen.word
        if not (word.is_known and self.inventory.lexicon.dictionary):
            return _LEAST_FOR_DEPARTURE
        lemma, fold = self.inventory.normalizer.key(seen.lemma), self.inventory.normalizer.fold
        fits = {s: self.fit[paradigms.slot_tag[s], seen.tag_number] for s in unpack(word.slots)}
        owners = [
            slot
            for slot in fits
            for form in paradigms.slots_beside(slot)
            if fold(paradigms.form(paradigms.stem(word.key, slot), form)) == lemma
        ]
        if not owners:
            return _LEAST_OUTSIDE_PARADIGM
        is_ruled_out = max(fits[slot] for slot in owners) < AGREES <= max(fits.values())
        return _LEAST_AGAINST_TAG if is_ruled_out else _LEAST_FOR_DEPARTURE

    def _shapes(self) -> list[str]:
        lemmatizer = self._lemmatizer()
        return [
            lemmatizer.case.shape(word, lemmatizer.choice(word.slots, number).way.slot)
            for word, _, number, _, _ in self.seen
        ]

    def _learn_casing(self) -> None:
        if not self.inventory.lexicon.dictionary:  # which would tell names itself
            self.rules.capitalized = self.inventory.raw.capitalized(self.inventory.normalizer)
        recase = self._lemmatizer().case.recase
        votes: dict[tuple[str, str], Counter[Casing]] = defaultdict(Counter)
        for (word, tag, _, lemma, _), shape in zip(self.seen, self._shapes(), strict=True):
            for casing in get_args(Casing):
                uncased = word.key if shape == "grouped number" else lemma.lower()
                ours = recase(uncased, word.clean, tag.upos, casing)
                votes[tag.upos, shape][casing] += ours == lemma
        for (upos, shape), counts in votes.items():
            casing, count = counts.most_common(1)[0]
            if count >= counts[usual_casing(upos, shape)] + _LEAST_FOR_CASING:
                self.rules.casing.setdefault(upos, {})[shape] = casing
        if not any("by use" in casings.values() for casings in self.rules.casing.values()):
            self.rules.capitalized = []

    def _learn_cased_lemmas(self) -> None:
        spellings: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        predicted = {}
        for (seen, ours), shape in zip(self._predictions(), self._shapes(), strict=True):
            if ours.lower() == seen.lemma.lower():
                entry = ours.lower(), seen.tag.upos, shape
                spellings[entry][seen.lemma] += seen.tokens
                predicted[entry] = ours
        for entry, counts in spellings.items():
            lemma, count = counts.most_common(1)[0]
            if count >= _LEAST_FOR_DEPARTURE and count > counts[predicted[entry]]:
                key, upos, shape = entry
                self.rules.cased.setdefault(key, {}).setdefault(upos, {})[shape] = lemma


def _is_for_context(ours: str, lemma: str) -> bool:
    """Whether the words around are to choose, so that no fixed lemma should."""
    if isinstance(ours, Contested):
        return any(rival.key == lemma for rival in ours.rivals)
    return isinstance(ours, Unsettled)


def _kind_of_form(tag: LexicalTag, upos: str) -> Tag:
    """What the forms that share a headform have in common. A noun keeps its gender."""
    varying = ["Case", "Number", "Animacy"]
    if upos not in ("NOUN", "PROPN"):
        varying.append("Gender")
    return Tag.of(tag.upos, {n: v for n, v in tag.features.items() if n not in varying})
