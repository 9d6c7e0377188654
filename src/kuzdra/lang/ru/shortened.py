"""Words that may be an abbreviation, a letter or the particle -с, as their neighbours decide."""

from collections.abc import Sequence
from typing import Self

from kuzdra.lang.ru.abbreviations import SENSES, Place, Sense, as_unit, before_name
from kuzdra.lexicon.paradigms import NO_ANALYSIS
from kuzdra.lexicon.slots import unpack
from kuzdra.tags import Tag
from kuzdra.words.batch import Word
from kuzdra.words.lemmas import Lemmatizer
from kuzdra.words.rivals import Settled, Unsettled

_FUNCTION_WORDS = ("ADP", "PRON", "PART")
_PLAIN_FUNCTION_WORDS = ("в", "к", "им")
_PARTICLE, _ABBREVIATED_NOUN = Tag("PART"), Tag("NOUN", "Abbr=Yes")


def may_be_shortened(word: Word, tag: Tag) -> bool:
    if tag.upos in _FUNCTION_WORDS and word.key in _PLAIN_FUNCTION_WORDS:
        return False
    return word.key.removesuffix(".") in SENSES or is_lone_consonant(word)


class Shortened(Unsettled):
    """The lemma that the word has if it is none of these."""

    word: Word
    lemmatizer: Lemmatizer
    plain: str

    @classmethod
    def of(cls, lemma: str, word: Word, lemmatizer: Lemmatizer) -> Self:
        shortened = cls(lemma)
        shortened.word, shortened.lemmatizer, shortened.plain = word, lemmatizer, lemma
        return shortened

    def settle(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        word = self.word
        if word.key in ("с", "с.") and _follows_hyphen(before, after):
            return [(self._available(_PARTICLE, tag), "с", 1.0)]
        if word.key == "с" and tag.upos in _FUNCTION_WORDS:
            return self._as_word(tag, before, after)
        sense = self._sense(tag, Place.of(word, before, after), after)
        if not self._is_short(tag, sense):
            return self._as_word(tag, before, after)
        if sense:
            return [(self._available(sense.tag, tag), sense.lemma, 1.0)]
        if self.lower() == word.key.removesuffix(".") and tag.upos == "PROPN":
            return self._as_word(tag, before, after)  # an initial
        return [(tag, self.lemmatizer.case(word.key, word, tag.upos, NO_ANALYSIS), 1.0)]

    def _is_short(self, tag: Tag, sense: Sense | None) -> bool:
        """Letters that are also a word (тел, мин) need a dot of their own, or to be a unit."""
        word, paradigms = self.word, self.lemmatizer.lexicon.paradigms
        if (
            is_lone_consonant(word)
            or word.key.endswith(".")
            or "Abbr" in tag.feats
            or not word.is_known
        ):
            return True
        is_word = any("Abbr" not in paradigms.tag(slot).feats for slot in unpack(word.slots))
        return not is_word or (sense is not None and sense.applies is as_unit)

    def _sense(self, tag: Tag, place: Place, after: Sequence[Word]) -> Sense | None:
        word = self.word
        senses = SENSES.get(word.key.removesuffix("."), [])
        sense = next((each for each in senses if each.applies(place)), None)
        if sense and word.clean.isupper() and (tag.upos == "PROPN" or before_name(place)):
            # An initial or an acronym, unless a number or a place follows: С. 45, Г. Москва
            is_plain = place.after[0].isdigit() or (after and self._is_place(after[0]))
            return sense if place.has_dot and is_plain else None
        return sense

    def _is_place(self, word: Word) -> bool:
        lexicon = self.lemmatizer.lexicon
        slots = lexicon.listed(word.clean.lower())  # a neighbour comes without its analyses
        return {lexicon.paradigms.tag(slot).features.get("NameType") for slot in slots} == {"Geo"}

    def _as_word(self, tag: Tag, before: Sequence[Word], after: Sequence[Word]) -> Settled:
        if isinstance(self.plain, Unsettled):
            return self.plain.settle(tag, before, after)
        return [(tag, self.plain, 1.0)]

    def _available(self, wanted: Tag, predicted: Tag) -> Tag:
        """The sense's tag where the network's is of another class, if the tagset has such."""
        tags = self.lemmatizer.tag_set
        is_possible = wanted in tags or ("Abbr" in wanted.feats and _ABBREVIATED_NOUN in tags)
        return wanted if is_possible and predicted.upos != wanted.upos else predicted


def is_lone_consonant(word: Word) -> bool:
    """A consonant on its own, which the dictionary takes for whatever it may abbreviate."""
    return len(word.key) == 1 and word.key in "гдзлмнпртфхцчшщ"


def _follows_hyphen(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """Слушаю-с: a preposition would have a word after it."""
    ends_clause = not after or (not after[0].key[:1].isalnum() and after[0].key not in '"«(')
    return len(before) > 1 and before[-1].key == "-" and before[-2].key.isalpha() and ends_clause
