"""The lemmas of nouns and names that the dictionary lacks."""

import functools
import re
from collections import defaultdict

from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.lexicon.slots import WeightedSlots, unpack
from kuzdra.tags import Tag
from kuzdra.words.batch import Word, describe_word
from kuzdra.words.edits import may_inflect
from kuzdra.words.lemmas import CACHED_CHOICES, Lemmatizer, Way

NOUNS = ("NOUN", "PROPN")

_LINKS = ("на-", "над-", "под-", "у-")
"""After one of these a place's name is fixed: Калача-на-Дону."""
_SHORTEST_DECLINED_PART = 5
"""Before a number. Shorter ones are codes: Ту-154, Ми-8."""

# How much less likely a guess becomes by differing from the network's tag in each way.
_OTHER_FORM, _OTHER_GENDER, _OTHER_CLASS = 0.03, 0.3, 0.05

_INDECLINABLE_NAMES = {"и": 0.6, "о": 1, "э": 1, "у": 0.15, "ю": 0.15, "е": 0.1, "а": 0.04}
"""By its last letter, the weight of a new name being one that does not decline."""
_INDECLINABLE = 0.02
_DECLINED_ENDINGS = ("ии", "ого", "его", "ому", "ему", "ыми", "ами", "ями", "ию", "ью", "ую")
_ATTESTED = 8
"""The factor on a lemma that raw text shows in other forms too."""
_ODD_NAME = 0.02
_GUESSES_TRIED = 4
_BY_EDIT = 0.06
"""The weight of a learnt edit, where no guess fits the tag: -ена is seldom a genitive (Оушена)."""

_SURNAMES_BY_ENDING = {
    "а": {"Masc": ""},
    "у": {"Masc": "", "Fem": "а"},
    "е": {"Masc": ""},
    "ой": {"Fem": "а"},
}
"""After -ов or -ев: the ending of the nominative, for each gender that has such a case."""
_is_case_of_surname = re.compile("(.{2,}[ое]в)(а|у|е|ой)").fullmatch
_never_declines = re.compile("([аеиоуэю]а|(?<!г)о)$").search


class NewNouns:
    """Weighs the guesser's paradigms against the chance that the word does not decline."""

    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer, self._paradigms = lemmatizer, lemmatizer.lexicon.paradigms
        self._guesses = functools.lru_cache(CACHED_CHOICES)(self._weigh_guesses)
        self._factor = functools.lru_cache(CACHED_CHOICES)(self._find_factor)

    def lemma(self, word: Word, tag: Tag) -> str:
        """In lower case; empty, if the word is no new noun under this tag."""
        is_declined = tag.upos in NOUNS and "Case" in tag.features
        if word.is_known:
            is_name = is_declined and tag.upos == "PROPN" and word.clean[0].isupper()
            return self._new_name(word, tag) if is_name else ""
        first, hyphen, rest = word.clean.partition("-")
        if rest.isdigit() and len(first) >= _SHORTEST_DECLINED_PART:
            return f"{self._first_part(first, None)}-{rest}"  # Формулы-1
        if not is_declined or not may_inflect(word.key):
            return ""
        if _is_own_lemma(tag):
            return word.key
        if not hyphen:
            return self._likeliest(word, tag)
        whole = word.key if rest.lower().startswith(_LINKS) else self._likeliest(word, tag)
        return f"{self._first_part(first, tag)}-{whole.partition('-')[2]}"

    def _new_name(self, word: Word, tag: Tag) -> str:
        """A name that is spelt as another word: Монахов as a nominative, or Анне Мешковой."""
        if _is_own_lemma(tag):
            listed = map(self._paradigms.tag, unpack(word.slots))
            return "" if any(_stands_as(each, tag) for each in listed) else word.key
        if "NameType=Sur" not in tag.feats:
            return ""
        return self.surnames(word).get(tag.features.get("Gender", ""), "")

    def surnames(self, word: Word) -> dict[str, str]:
        """By gender, those that a listed adjective or verb with a capital may be a case of."""
        match = word.is_known and word.clean[0].isupper() and _is_case_of_surname(word.key)
        if not match or any(self._paradigms.tag(each).upos in NOUNS for each in unpack(word.slots)):
            return {}
        stem, ending = match.groups()
        return {gender: stem + added for gender, added in _SURNAMES_BY_ENDING[ending].items()}

    def _first_part(self, part: str, tag: Tag | None) -> str:
        """Of a compound. It has a lemma of its own if it declines too: Тимофеевым-Ресовским."""
        lemmatizer, paradigms = self._lemmatizer, self._paradigms
        word = describe_word(part, lemmatizer.normalizer, lemmatizer.lexicon)
        weights = unpack(word.slots) if word.is_known else {}
        nouns = [slot for slot in weights if paradigms.tag(slot).upos in NOUNS]
        in_step = [slot for slot in nouns if tag is None or _stands_as(paradigms.tag(slot), tag)]
        if not in_step or any(paradigms.lemma_slots[slot] == slot for slot in nouns):
            return word.key
        best = max(in_step, key=weights.__getitem__)
        return lemmatizer.headword(word, lemmatizer.way(best, "NOUN"))

    def _likeliest(self, word: Word, tag: Tag) -> str:
        weights = defaultdict(float, {word.key: _indeclinable(word)})
        headword, ways = self._lemmatizer.headword, self._guesses(word.slots, tag)
        guesses = [(headword(word, way), weight) for way, weight in ways]
        if not ways or ways[0][1] < _BY_EDIT:
            guesses.append((self._lemmatizer.editor(word.key, tag), _BY_EDIT))
        for lemma, weight in guesses:
            factor = _ATTESTED if lemma in self._lemmatizer.editor.attested else 1.0
            if tag.upos == "PROPN" and _is_odd_name(lemma, word.key, tag):
                factor *= _ODD_NAME
            weights[lemma] += weight * factor
        return max(weights, key=weights.__getitem__)

    def _weigh_guesses(self, slots: WeightedSlots, tag: Tag) -> list[tuple[Way, float]]:
        weights, lexical_tag = unpack(slots), self._paradigms.slot_tag.item
        total = sum(weights.values())
        shares = {
            slot: weight * factor / total
            for slot, weight in weights.items()
            if (factor := self._factor(lexical_tag(slot), tag))
        }
        best = sorted(shares, key=shares.__getitem__, reverse=True)[:_GUESSES_TRIED]
        return [(self._lemmatizer.way(slot, tag.upos), shares[slot]) for slot in best]

    def _find_factor(self, lexical_tag: int, tag: Tag) -> float:
        """The network's case is surer than its gender, which it can only guess for a new word."""
        own, gender = self._paradigms.tags[lexical_tag], tag.features.get("Gender")
        if "Case" not in own.features:
            return 0
        factor = 1 if _stands_as(own, tag) else _OTHER_FORM
        if own.features.get("Gender", gender) != gender:
            factor *= _OTHER_GENDER
        if own.upos not in NOUNS:
            factor *= _OTHER_CLASS
        return factor


def _stands_as(own: LexicalTag, tag: Tag) -> bool:
    ours, theirs = own.features, tag.features
    return ours.get("Case") == theirs.get("Case") and ours.get("Number") == theirs.get("Number")


def _is_odd_name(lemma: str, key: str, tag: Tag) -> bool:
    """Whether a common word with this ending would have such a lemma, but a name hardly ever."""
    if lemma.endswith("ие"):  # в Моравии
        return True
    if lemma.endswith(("овая", "евая", "овый", "евый")):  # Скороходовой
        return tag.features.get("Animacy") == "Anim"
    if lemma.endswith("ок") and not key.startswith(lemma):  # Штернберка
        return not lemma.endswith(("нок", "чок", "шок"))
    return _never_declines(key) is not None


def _indeclinable(word: Word) -> float:
    if word.clean[0].isupper() and not word.key.endswith(_DECLINED_ENDINGS):
        return _INDECLINABLE_NAMES.get(word.key[-1], _INDECLINABLE)
    return _INDECLINABLE


def _is_own_lemma(tag: Tag) -> bool:
    """Whatever the word, under this tag."""
    features = tag.features
    return "InflClass" in features or (features["Case"], features.get("Number")) == ("Nom", "Sing")
