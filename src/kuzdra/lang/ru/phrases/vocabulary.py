"""Every way to read one word as a nominal: by the dictionary, by its parts, or by a guess."""

import functools
import re

from kuzdra.lang.ru.phrases import compounds
from kuzdra.lang.ru.phrases.listed import listed_nominals
from kuzdra.lang.ru.phrases.name_parts import NameParts
from kuzdra.lang.ru.phrases.nominal import (
    PERSON_ROLES,
    POSSIBLE,
    UNUSUAL,
    Agreement,
    Nominal,
    Role,
    ends_in_russian,
    rescored,
    unchanging,
)
from kuzdra.lang.ru.phrases.word_lists import FROZEN_FIRST_PARTS, TURKIC_SUFFIXES
from kuzdra.lang.ru.spelling import without_yo
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.analysis import Analysis
from kuzdra.words.forms import UNLIKELY_GUESS, Forms

LONGEST_ACRONYM = 4
MOST_HYPHENS = 4
_SHORTEST_LAST_WORD = 6
"""A loan ends in a shorter one by chance."""
_CACHED_WORDS = 1 << 13

_is_like_loan = re.compile("([иеоуюэ]|[аеиоуэ]а)$").search
_has_native_ending = re.compile(
    "(([бвдзйлмнпрстфчш]к|[нщчс]ик|ост|(?<=[а-я]{3})(ист|изм|инг|ер|ор|ент|тел|ниц|ищ))[иеую]"
    "|(ци|[ае]ни|[гфн]и)[иею]|ств[оеу]|[ая]ми|ого|его|ому|ему|[нвк][оыи]е|ую|стью)$"
).search
"""After a Russian suffix, such a vowel is an ending; after anything else, part of a loan."""
_keeps_its_vowel = re.compile("([^нчшщж]ок|[^чшщж]ек|ен|ел|ол)$").search
"""Only Russian suffixes lose theirs: бокрёнка, but тиктока."""
_is_word_for_person = re.compile(
    "(лид|мен|мэн|мейкер|коуч|босс|гид|опс|ист|истка|[щч]ик|[щч]ица|[шс]ник|лог|вед|вод|фил|фоб"
    "|ант|ёр|ерша)$"
).search
_is_like_plural_place = re.compile("([нлмвшчр]к|ник|ищ|ц)(и|ы|ам|ами|ах)$").search
_has_two_vowels = re.compile("[АЕЁИОУЫЭЮЯ].*[АЕЁИОУЫЭЮЯ]").search


class Vocabulary:
    """Finds a word's nominals, and remembers them."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self.names = NameParts(forms)
        self.nominals = functools.lru_cache(_CACHED_WORDS)(self._read)
        self.is_known = functools.lru_cache(_CACHED_WORDS)(self._look_up)

    def declined_name(self, text: str, wanted: Agreement) -> str | None:
        """None, unless the word is unknown and much like a name in the nominative singular."""
        if not text.isalpha() or self._look_up(text) or not ends_in_russian(text):
            return None
        return None if _is_like_plural_place(text) else self.names.declined(text, wanted)

    def _look_up(self, text: str) -> bool:
        return bool(self._forms.lexicon.look_up(text.lower()))

    def _read(self, text: str) -> list[Nominal]:
        if not 0 < len(text) <= MAX_WORD or text.count("-") > MOST_HYPHENS:
            return []
        readings = self._forms.analyzer.readings(text)
        if readings and readings[0].is_known and not text[0].isdigit():
            return self._known(text, readings)
        if "-" in text.strip("-"):
            return self._compound(text)
        if not text[0].isalpha() and not text[-1].isalnum():
            return []  # punctuation
        if not ends_in_russian(text) or _is_acronym(text):
            return [unchanging(text, Role.NOUN, Agreement())]
        guesses = [
            each for each in readings if each.probability >= UNLIKELY_GUESS and each.upos != "PROPN"
        ]
        return (
            self._unknown_name(text, guesses) if text[0].isupper() else self._unknown(text, guesses)
        )

    def _known(self, text: str, readings: list[Analysis]) -> list[Nominal]:
        if is_pair_of_nouns(readings[0]) and (pairs := compounds.read_pair(text, self)):
            return pairs
        listed = listed_nominals(readings, self._forms)
        if text[0].isupper() and is_only_odd_form_of_name(readings):
            return self._unknown_name(text, []) + rescored(listed, UNUSUAL)
        return listed

    def _compound(self, text: str) -> list[Nominal]:
        """With capitals it may be a double name, unless it ends in a place's: Кара-Балта."""
        things = compounds.read(text, self)
        first, *_, last = text.split("-")
        is_name_last = last[:1].isupper() or last.startswith(("младш", "старш", *TURKIC_SUFFIXES))
        if (
            not (first[:1].isupper() and is_name_last and ends_in_russian(last))
            or "-на-" in text.lower()
        ):
            return things
        roles = {each.role for each in self.nominals(last)} if self.is_known(last) else set()
        is_place = Role.THING_NAME in roles and roles.isdisjoint(PERSON_ROLES)
        is_unusual = is_place or first.lower() in FROZEN_FIRST_PARTS
        return things + rescored(self.names.of_person(text), UNUSUAL if is_unusual else 0)

    def _unknown(self, text: str, guesses: list[Analysis]) -> list[Nominal]:
        word = text.lower()
        if _is_like_loan(word) and not self._is_native(word):
            # Agreement or the context may still show that it is a case of something else.
            declined = rescored(listed_nominals(guesses, self._forms), UNUSUAL)
            return [unchanging(text, Role.NOUN, Agreement()), *declined]
        if _keeps_its_vowel(word):
            guesses = [each for each in guesses if each.stem == word or each.upos == "ADJ"]
        nominals = listed_nominals(guesses, self._forms)
        if all(each.lemma != without_yo(word) for each in nominals):  # it may be a lemma even so
            nominals += [
                each._replace(role=Role.NOUN, score=UNUSUAL)
                for each in self.names.of_thing(text)
                if each.stands_in.case in ("Nom", "Acc") and each.lemma == without_yo(word)
            ]
        return list(map(_with_animacy_of_suffix, nominals))

    def _is_native(self, word: str) -> bool:
        """It has a Russian suffix, or ends in a listed noun that declines: кардиохирурги."""
        if _has_native_ending(word) or (word.endswith("и") and _is_word_for_person(word[:-1])):
            return True
        tails = (word[start:] for start in range(2, len(word) - _SHORTEST_LAST_WORD + 1))
        return any(
            each.role is Role.NOUN and each.stands_in.case
            for tail in filter(self._look_up, tails)
            for each in self.nominals(tail)
        )

    def _unknown_name(self, text: str, guesses: list[Analysis]) -> list[Nominal]:
        """Guesses mistake names for plurals and drop their vowels, so rules take their place."""
        guessed = listed_nominals(guesses, self._forms)
        nominals = self.names.of_person(text) + self.names.of_thing(text)
        nominals += rescored((each for each in guessed if each.role is Role.ADJECTIVE), POSSIBLE)
        plurals = [
            each
            for each in guessed
            if each.role is Role.NOUN
            and each.stands_in.number == "Plur"
            and each.stands_in.animacy == "Inan"
        ]
        if _is_like_plural_place(text):  # Ватутинки
            return nominals + plurals
        if text.endswith(("ы", "ам", "ами", "ах")):
            return nominals + rescored(plurals, UNUSUAL)
        return nominals


def is_pair_of_nouns(reading: Analysis) -> bool:
    """Both parts of it decline. The dictionary has slips in these, and none in their parts."""
    return "-" in reading.word and reading.upos == "NOUN" and "-" not in reading.stem


def is_only_odd_form_of_name(readings: list[Analysis]) -> bool:
    """Илон is listed only as a vocative and a plural of Илона, but is a name of its own."""
    return all(
        features.get("NameType") == "Giv"
        and (features["Case"] == "Voc" or features["Number"] == "Plur")
        for features in (each.feats for each in readings)
    )


def _with_animacy_of_suffix(noun: Nominal) -> Nominal:
    """A new word for a person has the accusative of the living, whatever was guessed."""
    if noun.role is not Role.NOUN or not _is_word_for_person(noun.lemma):
        return noun

    def decline(wanted: Agreement) -> str | None:
        is_like_genitive = wanted.number == "Plur" or not noun.lemma.endswith(("а", "я"))
        if wanted.case == "Acc" and is_like_genitive:
            return noun.decline(wanted._replace(case="Gen"))
        return noun.decline(wanted)

    return noun._replace(stands_in=noun.stands_in._replace(animacy="Anim"), decline=decline)


def _is_acronym(word: str) -> bool:
    """Such as ГИТС and СПбГУ. A long word in capitals is only being shouted."""
    if word.isupper():
        return len(word) <= LONGEST_ACRONYM or not _has_two_vowels(word)
    return word[-1].isupper()
