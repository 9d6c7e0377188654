"""The one spelling under which a Russian model knows a word."""

from kuzdra.lang.ru import old_spelling
from kuzdra.lang.ru.spelling import without_yo
from kuzdra.text.normalize import MAX_WORD, Normalizer


class RussianNormalizer(Normalizer):
    """Respells words from before 1918. Most writers type е for ё, so keys go without it."""

    def clean_word(self, word: str) -> str:
        if not self.alphabet.reads_old_spelling or len(word) > MAX_WORD:
            return super().clean_word(word)
        if not self._is_usual(word):
            word = self._repair(old_spelling.with_cyrillic_i(word))
        return old_spelling.modernize(word) if old_spelling.may_be_old(word.lower()) else word

    fold = staticmethod(without_yo)
