"""Compile the Russian lexicon from the OpenCorpora dictionary, and read its corpus."""

import functools
import os
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from kuzdra.arrays import Floats
from kuzdra.formats.corpora import Label
from kuzdra.lang.ru import grammemes as russian
from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.lexicon.guesser import Guesser
from kuzdra.lexicon.lexicon import PLACE, FormTable, Lexicon, WordCounts
from kuzdra.lexicon.paradigms import LexicalTag, Paradigms, Slot
from kuzdra.tags import Tag

_INFLECTION = ("Case", "Number", "VerbForm", "Tense", "Mood", "Person", "Variant", "Degree")
_OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")


def compile_opencorpora(counts: WordCounts) -> Lexicon:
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
    return Lexicon(paradigms, _weighted_forms(bare, refined, counts), guesser, priors, dictionary)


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
    return [slot._replace(lemma=_lemma_place(slot, slots)) for slot in slots]


def _lemma_place(slot: Slot, paradigm: list[Slot]) -> int:
    """The first form is the lemma, except that feminine names and superlatives have their own.

    Of several spellings (несчастие, несчастье), a form takes the one nearest to it.
    """
    features = slot.tag.features
    if features.get("NameType") in ("Sur", "Pat") and features.get("Gender") == "Fem":
        wanted = {"Case": "Nom", "Number": "Sing", "Gender": "Fem"}
    elif features.get("Degree") == "Sup":
        wanted = {"Case": "Nom", "Number": "Sing", "Gender": "Masc", "Degree": "Sup"}
    elif slot.tag.upos in ("NOUN", "PROPN"):
        wanted = paradigm[0].tag.features
    else:
        return 0
    return max(
        (
            place
            for place, other in enumerate(paradigm)
            if other.prefix == slot.prefix and wanted.items() <= other.tag.features.items()
        ),
        key=lambda place: len(os.path.commonprefix([paradigm[place].ending, slot.ending])),
        default=0,
    )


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


def _lexeme(lemma: str | None, tag: Tag) -> tuple[str | None, ...]:
    """Animacy tells the cat from the grappling hook."""
    return lemma, tag.upos, tag.features.get("Animacy") if tag.upos == "NOUN" else None


def _weighted_forms(
    lexicon: Lexicon, refined: dict[tuple[str, int], int], counts: WordCounts
) -> FormTable:
    """The closed-class words, and the corpora's homonyms weighted by their frequencies."""
    paradigms = lexicon.paradigms
    lexeme_counts: Counter[tuple[str | None, ...]] = Counter()
    readings: dict[str, Counter[tuple[str | None, ...]]] = defaultdict(Counter)
    for (form, tag, lemma), count in counts.items():
        lexeme_counts[_lexeme(lemma, tag)] += count
        readings[form][*_lexeme(lemma, tag), tag.features.get("Case")] += count

    closed_forms = {
        paradigms.form(stem, slot)
        for (stem, _), copy in refined.items()
        for slot in paradigms.slots_beside(int(paradigms.starts[copy]))
    }
    closed_forms |= {form.replace("ё", "е") for form in closed_forms}
    dictionary = open_dictionary(VERSION)
    entries = {}
    for form in closed_forms | readings.keys():
        seen = readings.get(form, Counter())
        priors: dict[int, float] = {}
        direct: Counter[int] = Counter()
        lexemes, listed = set(), set()
        found = (
            (s, p) for s, places in dictionary.spellings(form) for p in PLACE.iter_unpack(places)
        )
        for spelling, (number, place) in found:
            stem = paradigms.stem(spelling, int(paradigms.starts[number + 1]) + place)
            slot = int(paradigms.starts[refined.get((stem, number + 1), number + 1)]) + place
            lexical = paradigms.tag(slot)
            lemma = paradigms.form(stem, int(paradigms.lemma_slots[slot])).replace("ё", "е")
            if (lemma, lexical) in listed:
                continue
            listed.add((lemma, lexical))
            lexemes.add(lexeme := _lexeme(lemma, lexical.tag))
            others = sum(
                lexeme_counts[_lexeme(lemma, Tag(upos, lexical.feats))]
                for upos in lexical.also.split()
            )
            # Less one: a word must not vouch for itself, or training words would look too easy.
            frequency = max(lexeme_counts[lexeme] + 0.1 * others - 1, 0) + 0.5
            priors[slot] = frequency * float(lexicon.tag_priors[paradigms.slot_tag[slot]])
            direct[slot] = seen[*lexeme, lexical.features.get("Case")]
        if len(lexemes) > 1 or form in closed_forms:
            total, trust = sum(priors.values()), direct.total() >= 8
            entries[form] = {s: 4 * p / total + trust * direct[s] for s, p in priors.items()}
    return FormTable.of({form: row for form, row in entries.items() if row})
