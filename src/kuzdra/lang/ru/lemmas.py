"""What Russian adds to the lemma rule: abbreviations in context, new nouns and names, and -с."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Self

from kuzdra.lang.ru.abbreviations import SENSES, Place, Sense, after_number
from kuzdra.lexicon.slots import WeightedSlots, unpack
from kuzdra.tags import Tag, format_features, parse_features
from kuzdra.words.batch import Word, describe_word
from kuzdra.words.edits import may_inflect
from kuzdra.words.lemmas import CACHED_CHOICES, Lemmatizer, Way
from kuzdra.words.rivals import Settled, Unsettled

_NOUNS = ("NOUN", "PROPN")
_FUNCTION_WORDS = ("ADP", "PRON", "PART")
_PLAIN_FUNCTION_WORDS = ("в", "к", "им")
_LINKS = ("на-", "над-", "под-", "у-")
"""After one of these a place's name is fixed: Калача-на-Дону."""
_STRETCH = re.compile(r"([а-я])\1{2,}")
_LONGEST_ACRONYM = 6
_PARTICLE = Tag("PART")

# How much less likely a guess becomes by differing from the network's tag in each way.
_OTHER_FORM, _OTHER_GENDER, _OTHER_CLASS = 0.03, 0.3, 0.05

_LEXICAL_FEATURES = {"NOUN": ("Gender", "Animacy"), "VERB": ("Aspect", "Tense")}
"""What sets two lexemes apart in one form: the perfective has its future for a present."""
_OTHER_LEXEME, _OTHER_SHOWN_LEXEME = 0.15, 0.03

_INDECLINABLE_NAMES = {"и": 0.6, "о": 1, "э": 1, "у": 0.15, "ю": 0.15, "е": 0.1, "а": 0.04}
"""By its last letter, the weight of a new name being one that does not decline."""
_INDECLINABLE = 0.02
_DECLINED_ENDINGS = ("ии", "ого", "его", "ому", "ему", "ыми", "ами", "ями", "ию", "ью", "ую")
_ATTESTED = 8
"""The factor on a lemma that raw text shows in other forms too."""
_GUESSES_TRIED = 4


class RussianLemmatizer(Lemmatizer):
    """The dictionary's lemmas, and rules for the words that it cannot list."""

    def __call__(self, word: Word, tag_number: int) -> str:
        tag = self.tags[tag_number]
        if not word.is_known and (plain := self._unstretched(word)):
            word = plain
        if tag.upos in _NOUNS and self._is_new_noun(word, tag_number):
            slot = self.choice(word.slots, tag_number).way.slot
            lemma = self.case(self._new_noun(word, tag), word, tag.upos, slot)
        else:
            lemma = super().__call__(word, tag_number)
        if tag.upos == "PROPN" and "Abbr" in tag.feats and _is_acronym(word, lemma):
            lemma = lemma.upper()
        if tag.upos in _FUNCTION_WORDS and word.key in _PLAIN_FUNCTION_WORDS:
            return lemma
        if word.key.removesuffix(".") in SENSES or _is_letter(word):
            return Shortened.of(lemma, word, self)
        return lemma

    def other_readings(self, word: Word) -> Iterator[tuple[Tag, str]]:
        yield from super().other_readings(word)
        senses = SENSES.get(word.key.removesuffix("."), [])
        for sense in senses:
            yield sense.tag, sense.lemma
        if senses or _is_letter(word):
            yield Tag("NOUN", "Abbr=Yes"), word.key
        if word.is_known and word.clean[0].isupper():
            yield Tag("PROPN"), word.key

    def head(self, slot: int, upos: str) -> int:
        """An adjective or participle that serves as a noun keeps its gender: заведующая."""
        paradigms, head = self.lexicon.paradigms, super().head(slot, upos)
        own = paradigms.tag(slot)
        if upos == own.upos:
            return head
        if (
            upos == "ADV"
            and "Case" not in own.feats
            and own.upos == "ADJ"
            and head == paradigms.lemma_slots.item(slot)
        ):
            return slot  # раньше, whose adjective has no short form
        if upos in ("ADJ", *_NOUNS) and "Case" in own.feats and upos in self.other_classes(slot):
            return self.slot_beside(slot, _headform(own.feats, upos in _NOUNS), head)
        return head

    def _find_classes(self, lexical_tag: int) -> tuple[str, ...]:
        own, added = self.lexicon.paradigms.tags[lexical_tag], []
        if own.upos in ("ADJ", "VERB") and "Case" in own.feats:
            added = ["ADJ", *_NOUNS]
        elif own.upos == "ADJ":
            added = ["ADV"]
        return tuple(dict.fromkeys([*super()._find_classes(lexical_tag), *added]))

    def other_lexeme(self, slot: int, tag: Tag) -> tuple[Tag, float] | None:
        """The network tells the form. Which lexeme is meant it can only guess, from its habits."""
        own, features = self.lexicon.paradigms.tag(slot), tag.features
        lexical = _LEXICAL_FEATURES.get(tag.upos, ())
        differing = {n: v for n, v in own.features.items() if features.get(n, v) != v}
        if own.upos != tag.upos or not lexical or not differing.keys() <= {*lexical, "Voice"}:
            return None
        if "Tense" in differing and "Past" in (differing["Tense"], features["Tense"]):
            return None
        other = Tag.of(
            tag.upos, {**features, **{n: differing[n] for n in lexical if n in differing}}
        )
        is_shown = "Gender" in differing and features.get("Number") == "Sing"  # by agreement
        factor = _OTHER_SHOWN_LEXEME if is_shown else _OTHER_LEXEME
        return (other, 1 if other == tag else factor) if other in self.tag_set else None

    @functools.cached_property
    def tag_set(self) -> frozenset[Tag]:
        return frozenset(self.tags)

    @functools.cached_property
    def _attested(self) -> frozenset[str]:
        return frozenset(self.rules.attested)

    def _unstretched(self, word: Word) -> Word | None:
        """The known word that is drawn out as a voice would: спасииибо."""
        for kept in (r"\1", r"\1\1") if _STRETCH.search(word.key) else ():
            plain = describe_word(_STRETCH.sub(kept, word.clean), self.normalizer, self.lexicon)
            if plain.is_known and len(plain.key) > 1:
                return plain
        return None

    def _is_new_noun(self, word: Word, tag_number: int) -> bool:
        """A known word with a capital is a new name if it stands in none of its own forms."""
        tag = self.tags[tag_number]
        if "Case" not in tag.features or self.fixed(word, tag):
            return False
        if not word.is_known:
            return may_inflect(word.key)
        is_name = tag.upos == "PROPN" and word.clean[0].isupper()
        return is_name and _is_own_lemma(tag) and not self._has_form(word.slots, tag)

    def _new_noun(self, word: Word, tag: Tag) -> str:
        if _is_own_lemma(tag):
            return word.key
        first, hyphen, rest = word.clean.partition("-")
        if hyphen and rest.lower().startswith(_LINKS):
            return f"{self._first_part(first, tag)}-{self.normalizer.key(rest)}"
        lemma = self._likeliest(word, tag)
        return f"{self._first_part(first, tag)}-{lemma.partition('-')[2]}" if hyphen else lemma

    def _first_part(self, part: str, tag: Tag) -> str:
        """Of a compound. It has a lemma of its own if it declines too: Тимофеевым-Ресовским."""
        word, paradigms = describe_word(part, self.normalizer, self.lexicon), self.lexicon.paradigms
        weights = unpack(word.slots) if word.is_known else {}
        nouns = [slot for slot in weights if paradigms.tag(slot).upos in _NOUNS]
        in_step = [slot for slot in nouns if _same_form(paradigms.tag(slot).tag, tag)]
        if not in_step or any(paradigms.lemma_slots[slot] == slot for slot in nouns):
            return word.key
        return self.headword(word, self.way(max(in_step, key=weights.__getitem__), tag.upos))

    def _likeliest(self, word: Word, tag: Tag) -> str:
        weights = defaultdict(float, {word.key: _indeclinable(word)})
        for way, weight in self._guesses(word.slots, tag):
            lemma = self.headword(word, way)
            weights[lemma] += weight * (_ATTESTED if lemma in self._attested else 1)
        return max(weights, key=weights.__getitem__)

    @functools.cached_property
    def _guesses(self) -> "functools._lru_cache_wrapper[list[tuple[Way, float]]]":
        return functools.lru_cache(CACHED_CHOICES)(self._weigh_guesses)

    def _weigh_guesses(self, slots: WeightedSlots, tag: Tag) -> list[tuple[Way, float]]:
        """The network's case is surer than its gender, which it can only guess for a new word."""
        weights, weighed = unpack(slots), []
        total = sum(weights.values())
        for slot, weight in weights.items():
            own = self.lexicon.paradigms.tag(slot)
            if not _same_form(own.tag, tag):
                weight *= _OTHER_FORM
            if own.features.get("Gender", gender := tag.features.get("Gender")) != gender:
                weight *= _OTHER_GENDER
            if own.upos not in _NOUNS:
                weight *= _OTHER_CLASS
            if "Case" in own.features:
                weighed.append((self.way(slot, tag.upos), weight / total))
        return sorted(weighed, key=lambda pair: -pair[1])[:_GUESSES_TRIED]

    def _has_form(self, slots: WeightedSlots, tag: Tag) -> bool:
        tags = map(self.lexicon.paradigms.tag, unpack(slots))
        return any(_same_form(own.tag, tag) for own in tags)


class Shortened(Unsettled):
    """The lemma of a word that may be an abbreviation, a letter or a particle, if it is none."""

    word: Word
    lemmatizer: RussianLemmatizer
    plain: str

    @classmethod
    def of(cls, lemma: str, word: Word, lemmatizer: RussianLemmatizer) -> Self:
        shortened = cls(lemma)
        shortened.word, shortened.lemmatizer, shortened.plain = word, lemmatizer, lemma
        return shortened

    def settle(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        word = self.word
        if word.key in ("с", "с.") and _follows_hyphen(before, after):
            return [(self._available(_PARTICLE, tag), "с", 1.0)]
        if word.key == "с" and tag.upos in _FUNCTION_WORDS:
            return self._as_word(tag, before, after)
        place = Place.of(word, before, after)
        if not self._is_short(tag, place):
            return self._as_word(tag, before, after)
        if sense := self._sense(tag, place):
            return [(self._available(sense.tag, tag), sense.lemma, 1.0)]
        if self.lower() == word.key.removesuffix(".") and tag.upos == "PROPN":
            return self._as_word(tag, before, after)  # an initial
        return [(tag, self.lemmatizer.case(word.key, word, tag.upos, 0), 1.0)]

    def _is_short(self, tag: Tag, place: Place) -> bool:
        """Letters that are also a word (тел, мин) need a dot of their own, or a number."""
        word, paradigms = self.word, self.lemmatizer.lexicon.paradigms
        if _is_letter(word) or word.key.endswith(".") or "Abbr" in tag.feats or not word.is_known:
            return True
        is_word = any("Abbr" not in paradigms.tag(slot).feats for slot in unpack(word.slots))
        return not is_word or after_number(place)

    def _sense(self, tag: Tag, place: Place) -> Sense | None:
        word = self.word
        senses = SENSES.get(word.key.removesuffix("."), [])
        sense = next((each for each in senses if each.applies(place)), None)
        if sense and word.clean.isupper() and tag.upos == "PROPN":
            # An initial or an acronym, unless a number follows: С. 45
            return sense if place.has_dot and place.after[0].isdigit() else None
        return sense

    def _as_word(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        if isinstance(self.plain, Unsettled):
            return self.plain.settle(tag, before, after)
        return [(tag, self.plain, 1.0)]

    def _available(self, wanted: Tag, predicted: Tag) -> Tag:
        """The sense's tag where the network's is of another class, if the tagset has it."""
        is_wrong = predicted.upos != wanted.upos
        return wanted if is_wrong and wanted in self.lemmatizer.tag_set else predicted


@functools.lru_cache(CACHED_CHOICES)
def _headform(feats: str, keeps_gender: bool) -> str:
    """The features of the nominative singular of what declines as an adjective."""
    wanted = {name: value for name, value in parse_features(feats).items() if name != "Animacy"}
    gender = wanted.get("Gender", "Masc") if keeps_gender else "Masc"
    return format_features(wanted | {"Case": "Nom", "Number": "Sing", "Gender": gender})


def _is_letter(word: Word) -> bool:
    """A consonant on its own, which the dictionary takes for whatever it may abbreviate."""
    return len(word.key) == 1 and word.key in "гдзлмнпртфхцчшщ"


def _follows_hyphen(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """Слушаю-с: a preposition would have a word after it."""
    ends_clause = not after or (not after[0].key[:1].isalnum() and after[0].key not in '"«(')
    return len(before) > 1 and before[-1].key == "-" and before[-2].key.isalpha() and ends_clause


def _indeclinable(word: Word) -> float:
    if word.clean[0].isupper() and not word.key.endswith(_DECLINED_ENDINGS):
        return _INDECLINABLE_NAMES.get(word.key[-1], _INDECLINABLE)
    return _INDECLINABLE


def _same_form(own: Tag, tag: Tag) -> bool:
    return all(own.features.get(name) == tag.features.get(name) for name in ("Case", "Number"))


def _is_own_lemma(tag: Tag) -> bool:
    """Whatever the word, under this tag."""
    features = tag.features
    return "InflClass" in features or (features["Case"], features.get("Number")) == ("Nom", "Sing")


def _is_acronym(word: Word, lemma: str) -> bool:
    """Of a name that is tagged as an abbreviation: кпрф and ЕР, but not СПб or Н."""
    is_plain = word.clean.islower() or word.clean.isupper()
    is_short = 1 < len(word.key) <= _LONGEST_ACRONYM and word.key.isalpha()
    return is_plain and is_short and lemma.lower() == word.key
