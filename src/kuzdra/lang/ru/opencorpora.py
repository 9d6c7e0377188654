"""Compile the Russian lexicon from the OpenCorpora dictionary, and read its corpus."""

import dataclasses
import functools
import os
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from kuzdra.arrays import Floats
from kuzdra.formats.corpora import Label
from kuzdra.lang.ru import grammemes as russian
from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.lang.ru.weights import Homonyms
from kuzdra.lexicon.frequencies import Usage
from kuzdra.lexicon.guesser import Guesser
from kuzdra.lexicon.lexicon import FormTable, Lexicon, WordCounts
from kuzdra.lexicon.paradigms import LexicalTag, Paradigms, Slot
from kuzdra.tags import Tag

_INFLECTION = ("Case", "Number", "VerbForm", "Tense", "Mood", "Person", "Variant", "Degree")
_MISTAKES = {"Erro", "Dist"}
_FEMININE_INSTRUMENTAL = Tag("DET", "Case=Ins|Gender=Fem")
_OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")


def compile_opencorpora(counts: WordCounts, usage: Mapping[str, Usage]) -> Lexicon:
    dictionary = open_dictionary(VERSION)
    sources = list(dictionary.paradigms())
    rows = [_convert_paradigm(source) for source in sources]
    lexemes = []
    refined: dict[tuple[str, int], int] = {}
    for word, number in dictionary.headwords():
        _, ending, grammemes = sources[number][0]
        stem = word.removesuffix(ending)
        if closed := russian.CLOSED_CLASS_WORDS.get((word, grammemes[:4])):
            # A closed-class word gets a copy of its paradigm that has its own features.
            rows.append(_convert_paradigm(sources[number], closed))
            refined[stem, number + 1] = len(rows)
        elif rows[number][0].tag.upos in _OPEN_CLASSES and "Abbr" not in grammemes:
            lexemes.append((stem.replace("ё", "е"), number + 1))
    paradigms = Paradigms.of(rows)
    priors = _tag_priors(paradigms.tags, counts)
    # Names are a third of the dictionary's lexemes, and would crowd out the other guesses.
    is_name = np.array([tag.upos == "PROPN" for tag in paradigms.tags])
    guesser = Guesser.of(paradigms, lexemes, np.where(is_name, 0.25 * priors, priors))
    bare = Lexicon(paradigms, FormTable.of({}), guesser, priors, dictionary)
    weighted, negligible = Homonyms(bare, dictionary, refined, counts, usage).tables()
    weighted |= _bookish_instrumentals(weighted, bare)
    return dataclasses.replace(bare, table=FormTable.of(weighted), negligible=negligible)


def _bookish_instrumentals(
    weighted: Mapping[str, Mapping[int, float]], bare: Lexicon
) -> dict[str, dict[int, float]]:
    """The dictionary has моею beside моей, but leaves всею to the verb всеять."""
    tag_of, added = bare.paradigms.tag, {}
    for form in (each for each in weighted if each.endswith(("ой", "ей"))):
        bookish = form[:-1] + "ю"
        listed = weighted.get(bookish) or bare.listed(bookish)
        slots = [s for s in weighted[form] if tag_of(s).tag.includes(_FEMININE_INSTRUMENTAL)]
        if slots and all(tag_of(slot).upos != "DET" for slot in listed):
            added[bookish] = {**listed, slots[0]: max(listed.values(), default=1)}
    return added


def read_corpus_row(row: list[str]) -> tuple[str, Label, None]:
    """A line of the partly disambiguated corpus: a form, then pairs of lemma and grammemes."""
    form, reflexive = row[0], russian.is_reflexive(row[0].lower())
    pairs = zip(row[1::2], row[2::2], strict=False)
    tags = (
        russian.convert(tag, reflexive=reflexive, closed=_closed_class(lemma, tag)).tag
        for lemma, tag in pairs
        if not tag.startswith("UNKN")  # a missing label, not a part of speech
    )
    return form, _shared(tuple(sorted(set(tags)))), None


def _closed_class(lemma: str, grammemes: str) -> tuple[str, str] | None:
    return russian.CLOSED_CLASS_WORDS.get((lemma, grammemes[:4]))


@functools.lru_cache(maxsize=1 << 16)
def _shared(label: Label) -> Label:
    return label


def _convert_paradigm(
    source: list[tuple[str, str, str]], closed: tuple[str, str] | None = None
) -> list[Slot]:
    reflexive = russian.is_reflexive(source[0][1])
    # The dictionary calls пойдём singular, to tell it from пойдёмте.
    source = [
        (
            prefix,
            ending,
            tag.replace("plur", "plur,Infr").replace("sing", "plur") if "incl" in tag else tag,
        )
        for prefix, ending, tag in source
    ]
    slots = [
        Slot(prefix, ending, russian.convert(grammemes, reflexive=reflexive, closed=closed))
        for prefix, ending, grammemes in source
    ]
    variants = [russian.variant_marks(grammemes) for _, _, grammemes in source]
    return [
        slot._replace(lemma=_lemma_place(place, slots, variants))
        for place, slot in enumerate(slots)
    ]


def _lemma_place(place: int, paradigm: list[Slot], variants: list[frozenset[str]]) -> int:
    """Of several headforms (несчастие, несчастье), a form takes the one that is nearest to it.

    A headform marked as a variant (матерь, деньга) heads only forms with the same mark.
    """
    slot = paradigm[place]
    heads = [
        other
        for wanted in _headform_features(slot, paradigm)
        for other in range(len(paradigm))
        if wanted.items() <= paradigm[other].tag.features.items()
        and paradigm[other].prefix == slot.prefix
        and variants[other] <= variants[place] - _MISTAKES
    ]
    if not heads:
        return 0
    same_number = (
        each for each in heads if paradigm[each].tag.feats == paradigm[heads[0]].tag.feats
    )
    return max(
        same_number,
        key=lambda head: len(os.path.commonprefix([paradigm[head].ending, slot.ending])),
    )


def _headform_features(slot: Slot, paradigm: list[Slot]) -> list[Mapping[str, str]]:
    """The best first. Feminine names and superlatives have their own lemmas."""
    features, first = slot.tag.features, paradigm[0].tag.features
    if features.get("NameType") in ("Sur", "Pat") and features.get("Gender") == "Fem":
        return [{"Case": "Nom", "Number": "Sing", "Gender": "Fem"}]
    if features.get("Degree") == "Sup":
        return [{"Case": "Nom", "Number": "Sing", "Gender": "Masc", "Degree": "Sup"}]
    if slot.tag.upos in ("NOUN", "PROPN"):
        return [first, {"Case": "Nom", "Number": "Plur"}]
    return [features] if features.get("VerbForm") == "Inf" else []


def _inflection(tag: Tag | LexicalTag) -> tuple[str | None, ...]:
    return tag.upos, *map(tag.features.get, _INFLECTION)


def _tag_priors(tags: Iterable[LexicalTag], counts: WordCounts) -> Floats:
    """How likely a lexeme is to stand in each form, whichever lexeme it is."""
    forms: Counter[tuple[str | None, ...]] = Counter()
    totals: Counter[str] = Counter()
    for _, tag, _ in counts:
        forms[_inflection(tag)] += 1
        totals[tag.upos] += 1
    priors = [
        (0.003 + forms[_inflection(tag)] / (totals[tag.upos] + 10))
        * (0.1 if "variant" in tag.marks or "2" in tag.marks else 1)
        for tag in tags
    ]
    return np.array(priors, np.float32)
