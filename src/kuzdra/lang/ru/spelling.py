"""The spellings that Russian readers take for one word."""


def without_yo(word: str) -> str:
    return word.replace("ё", "е").replace("Ё", "Е")
