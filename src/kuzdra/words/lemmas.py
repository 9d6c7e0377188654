"""The lemma of a word under a tag: the one rule that the tagger and `analyze` share.

In order: a departure that the corpora showed for this word; the headform of the analysis that fits
the tag best; an edit learnt from words with the same tag and tail. Then the tagset's letter case.
"""

import functools
import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from kuzdra.arrays import Ints
from kuzdra.lexicon.fit import AGREES, NEARLY_AGREES, SAME_CLASS
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.lexicon.paradigms import NO_ANALYSIS
from kuzdra.lexicon.slots import WeightedSlots, unpack
from kuzdra.model.schema.lemmas import LemmaRules
from kuzdra.tags import Tag
from kuzdra.text.normalize import Normalizer
from kuzdra.words.batch import Word
from kuzdra.words.cues import Cues
from kuzdra.words.edits import Editor, may_inflect
from kuzdra.words.lemma_case import LemmaCase, looks_like_acronym
from kuzdra.words.rivals import Contested, Homonym, Rival, Unit

CACHED_CHOICES = 1 << 16

_CONTENT_CLASSES = ("NOUN", "VERB")
_CONVERSIONS = {"Ger": "NOUN", "Part": "ADJ"}
"""What any verb form of these kinds may serve as: the brewing, a heated debate."""
_SHORTEST_FOUND = 4
"""A guess hits a shorter known lemma by chance: was is no plural of wa."""


class Way(Struct, frozen=True, gc=False):
    """From a word, read as a slot, to a lemma: the stem's bounds, and the lemma's affixes."""

    slot: int
    stem: slice
    affixes: tuple[str, str]


class Choice(Struct, frozen=True, gc=False):
    """What a tag makes of some weighted slots, whichever word has them."""

    way: Way
    """That of the slot that fits best."""
    fit: int
    rivals: Sequence[tuple[Way, float, Tag]] = ()
    """The slots that compete for the lemma, if several do, with their weights and tags."""
    homonyms: Sequence[Way] = ()
    """The slots that compete for the word under any tag, if they are of several lexemes."""


class Lemmatizer:
    """Tags are given by their numbers in the tagset."""

    def __init__(
        self,
        rules: LemmaRules,
        tags: Sequence[Tag],
        fit: Ints,
        lexicon: Lexicon,
        normalizer: Normalizer,
    ) -> None:
        self.rules, self.tags, self.fit = rules, tags, fit
        self.lexicon, self.normalizer = lexicon, normalizer
        self.case, self.editor = LemmaCase(rules, lexicon.paradigms), Editor(rules)
        self.tag_set = frozenset(tags)
        self._cues = Cues(rules.cues)
        self.choice = functools.lru_cache(CACHED_CHOICES)(self._choose)
        self.way = functools.lru_cache(CACHED_CHOICES)(self._find_way)
        self._other_lexeme = functools.lru_cache(CACHED_CHOICES)(self.other_lexeme)
        self._classes = functools.cache(self._find_classes)
        self._paradigm_feats = functools.cache(self._find_paradigm_feats)

    def __call__(self, word: Word, tag_number: int) -> str:
        """An `Unsettled` lemma, if only the context can tell it."""
        tag, choice = self.tags[tag_number], self.choice(word.slots, tag_number, word.is_known)
        lemma = self.fixed(word, tag)
        if not lemma and not self._trusts(word, choice):
            lemma = self.editor(word.key, tag)
        if not lemma and (choice.rivals or choice.homonyms):
            return self._contest(word, tag, choice)
        lemma = lemma or self.headword(word, choice.way)
        lemma = self.case(lemma, word, tag.upos, choice.way.slot)
        if word.key in self.rules.units and tag.upos in self.rules.units[word.key]:
            return Unit.of(lemma, self.rules.units[word.key][tag.upos])
        return lemma

    def lemma(self, word: Word, tag: Tag, way: Way) -> str:
        """The lemma of one analysis."""
        return self.case(self.uncased(word, tag, way), word, tag.upos, way.slot)

    def uncased(self, word: Word, tag: Tag, way: Way) -> str:
        """A departure to another of the word's lexemes is that one's, and not this analysis's."""
        lemma = self.fixed(word, tag)
        if not lemma or lemma in self._headwords(word, tag.upos):
            return self.headword(word, way)
        return lemma

    def other_readings(self, word: Word) -> Iterator[tuple[Tag, str]]:
        """The tags and lower-case lemmas that the word may get beside those of its paradigms."""
        for upos, feats, lemma in self.rules.departures.get(word.key, ()):
            yield Tag(upos, feats or "_"), lemma
        for slot in unpack(word.slots) if word.key in self.rules.departures else ():
            tag = self.lexicon.paradigms.tag(slot).tag  # under other tags the departure is off
            if slot != NO_ANALYSIS:
                yield tag, self.headword(word, self.way(slot, tag.upos))
        for upos, lemma in self.rules.units.get(word.key, {}).items():
            yield Tag(upos), lemma
        if word.is_known and not self.lexicon.dictionary:
            yield from self._readings_in_gaps(word)
        if word.is_known and word.clean[0].isupper():
            yield Tag("PROPN"), word.key

    def head(self, slot: int, upos: str) -> int:
        """The slot of the lemma. A tagset may have its own: a participle that is an adjective."""
        paradigms = self.lexicon.paradigms
        usual = paradigms.lemma_slots.item(slot)
        if feats := self.rules.headforms.get(paradigms.slot_tag.item(slot), {}).get(upos):
            return self.slot_beside(slot, feats, usual)
        return usual

    def slot_beside(self, slot: int, feats: str, default: int) -> int:
        """The first slot of the same paradigm that has just these features."""
        beside = self.lexicon.paradigms.slots_beside(slot)
        every = self._paradigm_feats(beside)
        return beside[every.index(feats)] if feats in every else default

    def other_classes(self, slot: int) -> tuple[str, ...]:
        """The parts of speech under which `head` may give another slot than the usual one."""
        return self._classes(self.lexicon.paradigms.slot_tag.item(slot))

    def other_lexeme(self, lexical_tag: int, tag: Tag) -> tuple[Tag, float] | None:
        """If a slot that fits worse than another still competes: its tag, and a factor."""
        return None

    def departure(self, key: str, tag: Tag) -> str:
        """The corpora's own lemma for the word under this tag, if they have one."""
        own = self.rules.departures.get(key, ())
        lemmas = {feats: lemma for upos, feats, lemma in own if upos == tag.upos}
        return lemmas.get(tag.feats) or lemmas.get(None, "")

    def fixed(self, word: Word, tag: Tag) -> str:
        """A lemma that owes nothing to the word's ending, if there is one."""
        if word.key in self.rules.departures and (lemma := self.departure(word.key, tag)):
            return lemma
        return word.key if not word.is_known and looks_like_acronym(word.clean) else ""

    def headword(self, word: Word, way: Way) -> str:
        return self.normalizer.fold(word.key[way.stem].join(way.affixes)) or word.key

    def _headwords(self, word: Word, upos: str) -> set[str]:
        slots = unpack(word.slots) if word.is_known else ()
        return {self.headword(word, self.way(slot, upos)) for slot in slots}

    def _readings_in_gaps(self, word: Word) -> Iterator[tuple[Tag, str]]:
        """An induced lexicon may list a form under one word, and lack it under another."""
        tag_of = self.lexicon.paradigms.tag
        listed = {tag_of(slot).upos for slot in unpack(word.slots)}
        for features in (tag_of(slot).features for slot in unpack(word.slots)):
            if "Case" not in features and (upos := _CONVERSIONS.get(features.get("VerbForm", ""))):
                yield Tag(upos), word.key
        for slot in unpack(self.lexicon.guesser(word.key)):
            tag = tag_of(slot).tag
            if slot != NO_ANALYSIS and tag.upos not in listed:
                lemma = self.headword(word, self.way(slot, tag.upos))
                if len(lemma) >= _SHORTEST_FOUND and self.editor.knows(lemma, tag.upos):
                    yield tag, lemma

    def _trusts(self, word: Word, choice: Choice) -> bool:
        """A lexicon induced from a treebank has gaps, so edits do better than its guesses."""
        if not self.lexicon.dictionary:
            return word.is_known and choice.fit >= SAME_CLASS
        if word.is_known:
            return choice.fit > 0
        return choice.fit >= NEARLY_AGREES and may_inflect(word.key)

    def _contest(self, word: Word, tag: Tag, choice: Choice) -> str:
        rivals: dict[str, Rival] = {}
        for way, weight, own_tag in choice.rivals or [(choice.way, 1.0, tag)]:
            key = self.headword(word, way)
            if key in rivals:
                rivals[key] = rivals[key]._replace(weight=rivals[key].weight + weight)
            else:
                rivals[key] = Rival(self.lemma(word, own_tag, way), key, weight, own_tag)
        least = self.rules.least_rival * max(rival.weight for rival in rivals.values())
        lemma, own = self.lemma(word, tag, choice.way), self.headword(word, choice.way)
        likely = [each for each in rivals.values() if each.weight >= least or each.key == own]
        if len({self.headword(word, way) for way in choice.homonyms}) > 1:
            return Homonym.among(lemma, likely, self._cues)
        if len(likely) == 1:
            return lemma
        return Contested.among(lemma, likely, self._cues)

    def _choose(self, slots: WeightedSlots, tag_number: int, with_rivals: bool = False) -> Choice:
        paradigms, tag = self.lexicon.paradigms, self.tags[tag_number]
        weights = unpack(slots)
        fits, best, best_score = {}, 0, -math.inf
        for slot, weight in weights.items():
            fit = fits[slot] = self.fit.item(paradigms.slot_tag.item(slot), tag_number)
            if (score := fit + math.log(weight)) > best_score:
                best, best_score = slot, score
        way = self.way(best, tag.upos)
        if not with_rivals or len(set(map(paradigms.lemma_slots.item, weights))) == 1:
            return Choice(way, fits[best])
        tied = [slot for slot in weights if fits[slot] == fits[best] >= AGREES]
        rivals = [(self.way(slot, tag.upos), weights[slot], tag) for slot in tied]
        for slot in (each for each in weights if tied and each not in tied):
            if other := self._other_lexeme(paradigms.slot_tag.item(slot), tag):
                own_tag, factor = other
                rivals.append((self.way(slot, tag.upos), factor * weights[slot], own_tag))
        may_compete = self.rules.homonyms_compete and tied and _may_be_homonym(tag)
        homonyms = self._homonyms(weights) if may_compete else ()
        return Choice(way, fits[best], rivals if len(rivals) > 1 else (), homonyms)

    def _homonyms(self, slots: Iterable[int]) -> list[Way]:
        tags = {slot: self.lexicon.paradigms.tag(slot) for slot in slots}
        if not any(tag.upos in _CONTENT_CLASSES for tag in tags.values()):
            return []
        return [self.way(slot, tag.upos) for slot, tag in tags.items() if _may_be_homonym(tag.tag)]

    def _find_classes(self, lexical_tag: int) -> tuple[str, ...]:
        return tuple(self.rules.headforms.get(lexical_tag, ()))

    def _find_paradigm_feats(self, slots: range) -> tuple[str, ...]:
        tags, numbers = self.lexicon.paradigms.tags, self.lexicon.paradigms.slot_tag
        return tuple([tags[each].feats for each in numbers[slots.start : slots.stop].tolist()])

    def _find_way(self, slot: int, upos: str) -> Way:
        paradigms = self.lexicon.paradigms
        prefix, ending = paradigms.affixes_of(slot)
        stem = slice(len(prefix), -len(ending) or None)
        return Way(slot, stem, paradigms.affixes_of(self.head(slot, upos)))


def _may_be_homonym(tag: Tag) -> bool:
    """Whether a word is an adverb, an adjective or a participle is no matter of its topic."""
    return tag.upos in (*_CONTENT_CLASSES, "DET", "NUM") and "VerbForm=Part" not in tag.feats
