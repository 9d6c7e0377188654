"""The spellings that Russian readers take for one word."""

from kuzdra.text.normalize import Normalizer


def without_yo(word: str) -> str:
    return word.replace("ё", "е").replace("Ё", "Е")


class RussianNormalizer(Normalizer):
    """Most writers type е for ё, so tables know every word without it."""

    def fold(self, word: str) -> str:
        return without_yo(word)
