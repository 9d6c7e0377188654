"""A whole language in one folder: a dictionary of two paradigms, and one rule of spelling."""

import numpy as np

from kuzdra.lang.base import Language
from kuzdra.lexicon.guesser import Guesser
from kuzdra.lexicon.lexicon import PLACE, FormTable, Lexicon
from kuzdra.lexicon.paradigms import LexicalTag, Paradigms, Slot
from kuzdra.text.normalize import Normalizer


def noun(**endings):
    return [
        Slot("", ending, LexicalTag("NOUN", f"Case={case}")) for case, ending in endings.items()
    ]


PARADIGMS = [noun(Nom="a", Acc="un", Loc="a"), noun(Nom="ixa", Acc="un", Loc="oxa")]
STEMS = {"barak": 0, "sivel": 0, "gorv": 1}


class ToyDictionary:
    version = "1"

    def places(self, word):
        return b"".join(
            PLACE.pack(number, place)
            for stem, number in STEMS.items()
            for place, slot in enumerate(PARADIGMS[number])
            if word == stem + slot.ending
        )

    def spellings(self, word):
        return [(word, self.places(word))]

    def variant(self, word):
        return word


class ToyNormalizer(Normalizer):
    def clean_word(self, word):
        """Its writers use w for v."""
        return super().clean_word(word).replace("w", "v")


class Toy(Language):
    code = "toy"
    normalizer = ToyNormalizer
    dictionary_name = "toy-words"

    def open_dictionary(self, version):
        return ToyDictionary()

    def compile_lexicon(self, counts, usage):
        paradigms = Paradigms.of(PARADIGMS)
        priors = np.ones(len(paradigms.tags), np.float32)
        guesser = Guesser.of(paradigms, [(stem, n + 1) for stem, n in STEMS.items()], priors)
        return Lexicon(paradigms, FormTable.of({}), guesser, priors, ToyDictionary())


LANGUAGE = Toy()
