"""Respell words from before the reform of 1918: человѣкъ, большаго, русскія, разсказъ.

The abolished letters are always replaced. Endings and prefixes only change where the dictionary
lacks the word, since Чикаго, линия and низкий merely look old.
"""

import itertools
import re

from kuzdra.lang.ru.dictionary import VERSION, open_dictionary
from kuzdra.text.casing import match_case

_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"
_VOICELESS = "[кпстфхцчшщ]"
_PREFIXES = r"\b(?:не)?(?:по|на|о|пере|пре|при|про|за)?(?:бе|в|во|и|ни|р[ао]|че?ре)"
_LETTERS = str.maketrans("ѣѳѵ", "ефи")
_DOTTED_I = re.compile("[іi](?=[аеёийоуыэюяѣ])|(?<=м)[іi](?=р)", re.IGNORECASE)  # not ХІХ or рік
_FINAL_HARD_SIGN = re.compile(rf"(?<={_CONSONANT})ъ(?![^\W\d_])")
_PRONOUNS = {
    "ея": "ее",
    "нея": "нее",
    "онѣ": "они",
    "однѣ": "одни",
    "однѣхъ": "одних",
    "однѣмъ": "одним",
    "однѣми": "одними",
}
_ENDINGS = {"аго": ("ого", "его"), "яго": ("его",), "ыя": ("ые",), "ия": ("ие",)}
_ENDING = re.compile(r"(.+)(аго|яго|ыя|ия)(ся|-то|-либо|-нибудь|)")
_STEM_CHANGES = [
    (re.compile(rf"({_PREFIXES})з(?={_VOICELESS})"), r"\1с"),  # безполезный, неизчислимый
    (re.compile("(?<=[бвдзст])'(?=[еёюя])"), "ъ"),  # об'явление, as printers had it afterwards
    (re.compile("ъи"), "ы"),  # предъидущій
    (re.compile("(?<=[жчшщ])о"), "е"),  # чортъ, шолъ
    (re.compile("(?<=и)тти"), "дти"),  # итти
]
_UNLISTED_CHANGES = [
    (re.compile(rf"^(бе|во|и|ра)з(?={_VOICELESS})"), r"\1с"),
    (re.compile("(?<=[шщ])аго(?=(?:ся)?$)"), "его"),
    (re.compile("(?<=[внмтк])аго$"), "ого"),
    (re.compile("(?<=н)яго$"), "его"),
    (re.compile("(?<=ы)я$|(?<=ски)я$|(?<=[шщ]и)я(?=(?:ся)?$)"), "е"),
]
_SURELY_OLD_ENDING = re.compile("(?:[сц]каго|наго|[нв]ыя|[сц]кия)$")

_OLD_ENDINGS = (
    "аго",
    "яго",
    "агося",
    "ыя",
    "ея",
    "кия",
    "гия",
    "хия",
    "шия",
    "щия",
    "жия",
    "чия",
    "ияся",
)

_has_old_letter = re.compile(f"[ѣіѳѵъ'з](?<!з(?!{_VOICELESS}))").search
_is_cyrillic_but_for_i = re.compile(r"(?=.*[а-яѣѳѵ])[а-яёѣѳѵіi\-]+", re.IGNORECASE).fullmatch


def may_be_old(lower: str) -> bool:
    """A quick test, which most modern words fail."""
    return lower.endswith(_OLD_ENDINGS) or bool(_has_old_letter(lower))


def with_cyrillic_i(word: str) -> str:
    """Few keyboards have і, so Россія is mostly typed with a Latin one."""
    if not _is_cyrillic_but_for_i(word):
        return word
    return _DOTTED_I.sub(lambda letter: "І" if letter[0].isupper() else "і", word)


def modernize(word: str) -> str:
    lower = word.lower()
    if "/" in word or "@" in word:
        return word
    modern = _PRONOUNS.get(lower) or (lower if _is_listed(lower) else _respell(lower))
    return word if modern == lower else match_case(modern, word)


def _respell(word: str) -> str:
    plain = _FINAL_HARD_SIGN.sub("", word).translate(_LETTERS)
    if "і" in plain:
        plain = _DOTTED_I.sub("и", plain)
    stems = [plain, *(old.sub(new, plain) for old, new in _STEM_CHANGES if old.search(plain))]
    for guess in itertools.chain.from_iterable(map(_with_endings, stems)):
        if _is_listed(guess):
            return guess
    if plain != word or _SURELY_OLD_ENDING.search(plain):
        for old, new in _UNLISTED_CHANGES:
            plain = old.sub(new, plain)
    return plain


def _with_endings(word: str) -> list[str]:
    """The word, and then with each modern ending that its own may stand for."""
    if match := _ENDING.fullmatch(word):
        stem, ending, tail = match.groups()
        return [word, *(stem + modern + tail for modern in _ENDINGS[ending])]
    return [word]


def _is_listed(word: str) -> bool:
    return bool(open_dictionary(VERSION).places(word))
