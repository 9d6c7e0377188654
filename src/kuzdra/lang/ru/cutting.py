"""What Russian grammar adds to a treebank's conventions for hyphens and dots."""

import re

from kuzdra.lang.ru import clippings, compounds
from kuzdra.text.tokens import HYPHEN, Cutter, goes_on

# The host of -с has a vowel, unlike тс-с. That of -ка is no clipped noun, as in нач-ка.
_WITH_PARTICLE = re.compile(
    r"((?>.*?[аеёиоуыэюяѣі]).*)([-‐‑])(съ?|то|де|таки|же?|ли|бы|(?<=[аеиоуыяйьм].)ка)",
    re.IGNORECASE,
)
_BEFORE_OKAY = ("все", "это", "да", "ну", "не", "вроде", "было", "будет")
_HOUSE_LETTERS = ("а", "б", "е")
_NUMERAL_ENDING = re.compile("[аеиоуыя][еймхюя]|[ое]?(?:го|му)|[мт]и|[кш][аеиу]")


class RussianCutter(Cutter):
    """Parts particles from their words, keeps compounds whole, and knows clipped words."""

    def tokens(self, piece: str) -> list[str]:
        if (match := _WITH_PARTICLE.fullmatch(piece)) and not self._is_fixed(piece):
            host, hyphen, particle = match.groups()
            if particle.islower() or host.isupper():  # not Брюс-Ли or витамин-С
                return [*self.tokens(host), hyphen, particle]
        return super().tokens(piece)

    def is_one_word(self, word: str, parts: list[str]) -> bool:
        classes = self.parts_of_speech
        is_name = word.istitle() and parts[-1].isalpha()
        return is_name or compounds.is_one_word(parts, classes) or bool(classes(word))

    def is_unit(self, letters: str) -> bool:
        if super().is_unit(letters):
            return letters.lower() not in _HOUSE_LETTERS
        is_word = len(letters) > 1 and letters.islower() and "NOUN" in self.parts_of_speech(letters)
        return is_word and not _NUMERAL_ENDING.fullmatch(letters)

    def is_hyphenated(self, head: str, tail: str) -> bool:
        return compounds.is_hyphenated(self.key(head), self.key(tail), self.parts_of_speech)

    def is_abbreviation(self, before: str, word: str, following: str) -> bool:
        if word in ("с", "С") and HYPHEN.fullmatch(before):  # Слушаю-с., but - С. 25
            return following[:1].isdigit()
        if super().is_abbreviation(before, word, following):
            return True
        if word == "ок" and following[:1].isdigit():  # ок. 1500, but not всё ок
            return self.key(before) not in _BEFORE_OKAY
        if word in ("им", "Им", "ИМ"):
            return clippings.means_named_after(before, following, self.parts_of_speech)
        if not goes_on(following) or word[1:].isupper() or len(word) > clippings.LONGEST:
            return False
        return clippings.is_clipped(before, self.key(word), following, self.parts_of_speech)

    def may_be_clipped(self, word: str, following: str) -> bool:
        return clippings.may_be_adjective(self.key(word), following, self.parts_of_speech)

    def is_title(self, before: str, abbreviation: str) -> bool:
        if abbreviation in ("см", "гр") and before[-1:].isdigit():  # here they are units
            return False
        is_listed = super().is_title(before, abbreviation)
        return is_listed or clippings.leads_to_name(self.key(before), self.key(abbreviation))

    def _is_fixed(self, word: str) -> bool:
        """кто-то, всё-таки"""
        stays_whole = self.conventions.hyphenated.get(self.key(word))
        return bool(self.parts_of_speech(word)) if stays_whole is None else stays_whole
