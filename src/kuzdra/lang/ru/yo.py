"""Restore ё, by the reading that the tagger chose."""

from kuzdra.doc import Token
from kuzdra.lang.ru.spelling import without_yo
from kuzdra.text.casing import match_case
from kuzdra.words.spelling import Speller


class RussianSpeller(Speller):
    """Spells a word as the dictionary spells its reading."""

    def word(self, token: Token) -> str:
        clean, lemma = super().word(token), token.lemma.lower()
        if "е" not in clean.lower() or not token.is_known:
            return clean
        if without_yo(lemma) == clean.lower() != lemma:
            return match_case(lemma, clean)  # всё, whose lemma keeps its ё
        paradigms = self.analyzer.lexicon.paradigms
        for reading in self.analyzer.in_context(token.form, token.doc.tags[token.i], lemma)[:1]:
            return match_case(paradigms.form(reading.stem, reading.slot), clean)
        return clean
