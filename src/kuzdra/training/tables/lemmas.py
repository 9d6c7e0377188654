"""Learn where a tagset's lemmas depart from the lexicon's, and edits for unknown words."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from kuzdra.arrays import Ints
from kuzdra.formats.corpora import GoldSentence
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.model.schema.lemmas import Casing, Departure, Edit, LemmaRules
from kuzdra.tags import Tag
from kuzdra.training.tables.cues import learn_cues
from kuzdra.training.tables.inventory import Inventory
from kuzdra.words import edits
from kuzdra.words.batch import Words, describe
from kuzdra.words.lemma_case import recase, usual_casing
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.rivals import Contested

_OWN_SCHEME_WEIGHT = 4


class LemmaLearner:
    """Each step adds a table to the rules, to mend what the tables so far get wrong."""

    def __init__(
        self, inventory: Inventory, tagset: str, fit: Ints, sentences: list[GoldSentence]
    ) -> None:
        self.inventory, self.fit, self.sentences = inventory, fit, sentences
        self.tags = list(inventory.tag_counts[tagset])
        self.numbers = {tag: number for number, tag in enumerate(self.tags)}
        self.counts = _count(sentences)
        self.rules = LemmaRules()

    def learn(
        self, others: Sequence[GoldSentence], raw: Sequence[list[str]], base: LemmaRules | None
    ) -> LemmaRules:
        """`others` are other tagsets' sentences, `raw` untagged ones, `base` rules to build on."""
        if base:
            self.rules = base
        if not self.counts:
            return self.rules
        words, tags = self._describe(self.counts)
        if not base:
            self._learn_edits(_count(others))
            self._learn_headforms(words, tags)
            self.rules.cues = learn_cues(self._lemmatizer(), [*self.sentences, *others], raw)
        self._learn_forms(words, tags)
        self._learn_casing(words, tags, only_exceptions=bool(base))
        return self.rules

    def add_expansions(self, expansions: Mapping[str, str]) -> None:
        """Without its dot, an abbreviation that is also a word (тел) must be tagged as one."""
        lexicon, forms = self.inventory.lexicon, self.rules.departures
        for upos, pairs in expansions.items():
            for short, _, lemma in (pair.partition(":") for pair in pairs.split()):
                forms.setdefault(f"{short}.", []).insert(0, Departure(upos, None, lemma))
                tags = map(lexicon.paradigms.tag, lexicon.listed(short))
                if len(short) > 1 and any(
                    t.upos == upos and "Abbr" not in t.features for t in tags
                ):
                    forms.setdefault(short, []).append(Departure(upos, "Abbr=Yes", lemma))
                else:
                    forms.setdefault(short, []).insert(0, Departure(upos, None, lemma))

    def _lemmatizer(self) -> Lemmatizer:
        inventory = self.inventory
        return Lemmatizer(self.rules, self.tags, self.fit, inventory.lexicon, inventory.normalizer)

    def _describe(self, counts: Counter[tuple[str, Tag, str]]) -> tuple[Words, Ints]:
        forms = [form for form, _, _ in counts]
        words = describe(forms, self.inventory.normalizer, self.inventory.lexicon)
        return words, np.array([self.numbers[tag] for _, tag, _ in counts])

    def _best_slots(self, words: Words, tags: Ints) -> list[int]:
        choice = self._lemmatizer().choice
        pairs = zip(words.each, tags.tolist(), strict=True)
        return [choice(word.slots, tag).way.slot for word, tag in pairs]

    def _gold(self) -> Iterator[tuple[Tag, str, int]]:
        return ((tag, lemma, count) for (_, tag, lemma), count in self.counts.items())

    def _learn_edits(self, others: Counter[tuple[str, Tag, str]]) -> None:
        lexicon, key = self.inventory.lexicon, self.inventory.normalizer.key
        examples = {(key(form), tag, key(lemma)): 1 for form, tag, lemma in others}
        if not lexicon.dictionary:
            paradigms = lexicon.paradigms
            for form in lexicon.table.forms:
                for slot in lexicon.listed(form):
                    lemma = paradigms.form(paradigms.stem(form, slot), paradigms.lemma_slots[slot])
                    examples[form, paradigms.tag(slot).tag, lemma] = 1
            for upos, lemma in sorted({(tag.upos, lemma) for _, tag, lemma in examples}):
                self.rules.known.setdefault(upos, []).append(lemma)
        for form, tag, lemma in self.counts:
            examples[key(form), tag, key(lemma)] = _OWN_SCHEME_WEIGHT

        groups = {group for tag in self.tags for group in (edits.inflection(tag), tag.upos)}
        votes: dict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
        for (form, tag, lemma), weight in examples.items():
            if edits.may_inflect(form) and (edit := _edit(form, lemma)):
                for group in groups.intersection([edits.inflection(tag), tag.upos]):
                    for start in range(max(len(form) - edits.LONGEST_TAIL, 1), len(form) + 1):
                        votes[group, form[start:]][edit] += weight
        least = _OWN_SCHEME_WEIGHT if len(examples) > 50_000 else 1
        winners: dict[tuple[str, str], Edit] = {}
        for group, tail in sorted(votes, key=lambda entry: (len(entry[1]), entry)):
            counts, inherited = (
                votes[group, tail],
                winners.get((group, tail[1:]), Edit("", "", "?")),
            )
            best = [edit for edit, n in counts.most_common(3) if n >= least]
            # A tail that only repeats what the shorter one says is left out.
            is_new = best and (counts[best[0]] > counts[inherited] or not tail)
            winners[group, tail] = best[0] if is_new else inherited
            if is_new or (len(best) > 1 and len(tail) < 4 and self.rules.known):
                self.rules.edits.setdefault(group, {})[tail] = best

    def _learn_headforms(self, words: Words, tags: Ints) -> None:
        lexicon, normalizer = self.inventory.lexicon, self.inventory.normalizer
        if not lexicon.dictionary:
            return
        paradigms = lexicon.paradigms
        slots = self._best_slots(words, tags)
        votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for form, slot, (tag, lemma, _) in zip(words.keys, slots, self._gold(), strict=True):
            stem, lemma = paradigms.stem(form, slot), normalizer.key(lemma)
            usual = int(paradigms.lemma_slots[slot])
            for other in (usual, *paradigms.slots_beside(slot)):
                if normalizer.fold(paradigms.form(stem, other)) == lemma:
                    feats = "" if other == usual else paradigms.tag(other).feats
                    votes[_subparadigm(paradigms.tag(slot)), tag.upos][feats] += 1
                    break
        for (group, upos), counts in sorted(votes.items()):
            feats, count = counts.most_common(1)[0]
            for number, lexical in enumerate(paradigms.tags if feats and count >= 3 else ()):
                if _subparadigm(lexical) == group:
                    self.rules.headforms.setdefault(number, {})[upos] = feats

    def _learn_forms(self, words: Words, tags: Ints) -> None:
        by_upos: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        by_tag: dict[tuple[str, Tag], Counter[str]] = defaultdict(Counter)
        predicted = {}
        found = map(self._lemmatizer(), words.each, tags.tolist())
        for key, ours, (tag, lemma, count) in zip(words.keys, found, self._gold(), strict=True):
            by_upos[key, tag.upos][lemma.lower()] += count
            by_tag[key, tag][lemma.lower()] += count
            # Where the lexicon offers both lemmas, the context is to choose.
            is_rival = isinstance(ours, Contested) and lemma.lower() in (r[1] for r in ours.rivals)
            predicted[key, tag] = lemma.lower() if is_rival else ours.lower()
        for (key, tag), counts in by_tag.items():
            lemma, ours = counts.most_common(1)[0][0], predicted[key, tag]
            if counts[lemma] > counts[ours] and "\t" not in key:
                overall = by_upos[key, tag.upos]
                is_general = overall[lemma] > 0.9 * overall.total()
                departure = Departure(tag.upos, None if is_general else tag.feats, lemma)
                self.rules.departures.setdefault(key, []).append(departure)

    def _learn_casing(self, words: Words, tags: Ints, only_exceptions: bool) -> None:
        lemmatizer = self._lemmatizer()
        shapes = list(map(lemmatizer.case.shape, words.each, self._best_slots(words, tags)))
        rows = list(zip(words.clean, shapes, self._gold(), strict=True))
        policies: dict[tuple[str, str], Counter[Casing]] = defaultdict(Counter)
        for clean, shape, (tag, lemma, _) in rows:
            for policy in ("lower", "title", "copy"):
                policies[tag.upos, shape][policy] += recase(lemma.lower(), clean, policy) == lemma
        for (upos, shape), counts in policies.items():
            policy, count = counts.most_common(1)[0]
            if count >= counts[usual_casing(upos, shape)] + 4 and not only_exceptions:
                self.rules.casing.setdefault(upos, {})[shape] = policy

        spellings: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        predicted = {}
        for ours, (_, shape, (tag, lemma, count)) in zip(
            map(lemmatizer, words.each, tags.tolist()), rows, strict=True
        ):
            if ours.lower() == lemma.lower():
                entry = lemma.lower(), tag.upos, shape
                spellings[entry][lemma] += count
                predicted[entry] = ours
        for entry, seen in spellings.items():
            lemma, count = seen.most_common(1)[0]
            if count > seen[predicted[entry]]:
                key, upos, shape = entry
                self.rules.cased.setdefault(key, {}).setdefault(upos, {})[shape] = lemma


def _count(sentences: Iterable[GoldSentence]) -> Counter[tuple[str, Tag, str]]:
    words = (word for sentence in sentences for word in sentence.tagged_words())
    return Counter((form, tag, lemma) for form, tag, lemma in words if lemma)


def _edit(form: str, lemma: str) -> Edit | None:
    shift = max(form.find(lemma[:3], 0, 7), 0)
    shared = len(os.path.commonprefix([form[shift:], lemma]))
    if form.endswith(".") and lemma not in (form, form[:-1]):  # an expansion is no rule
        return None
    parts = form[:shift], form[shift + shared :], lemma[shared:]
    return Edit(*parts) if shared >= min(2, len(lemma)) and max(map(len, parts)) < 12 else None


def _subparadigm(tag: LexicalTag) -> str:
    """What a participle's forms, or a feminine surname's, have in common."""
    varying = ("Case", "Number", "Animacy", *["Gender"] * (tag.upos != "PROPN"))
    return str(Tag.of(tag.upos, {n: v for n, v in tag.features.items() if n not in varying}))
