"""What the dictionary and the tagger do not know of words that are spelt both with ё and without.

The dictionary gives no frequencies, and the corpora's lemmas have no ё. The lists come from reading
how the commonest such words were restored.
"""

import re

from kuzdra.doc import Doc

is_usual_with_yo = re.compile(
    "шёлков|шофёр|вахтёр|чёртов|матёр|житьё|питьё|копьё|орё|щёку|повёз|погружён|утончён|упоён"
    "|насторожён|осведомлён|разрежён|растворён|гружён|углём|петлёй|бронёй|лён|алёш|лёх"
).match
"""Both spellings fit the same tag, and ё is the commoner. Other such words, as небо, keep е."""

is_rare_with_yo = re.compile(
    r"(первоочерёдн|путёв|стеблёв|маркёр|планёр|королёв|тёсл|шлёпк)\w*"
    "|склонён|заметён|смёл|мёртвы|издалёка|мудрёно|ёжу|чёт[аы]|дёр|узнаё(м|те|шь)|признаёмся"
).fullmatch
"""Spellings so much rarer than their twins with е that the tagger is mostly wrong to pick them."""

_LOCATIVE_WITH_YO = frozenset(["чем", "всем", "моем"])
_REACH_OF_PREPOSITION = 8


def by_neighbours(word: str, doc: Doc, index: int) -> str:
    """The spelling that the words around call for, whatever the word's tag; mostly none."""
    if word == "все":
        return _all_or_everything(doc, index)
    if word in _LOCATIVE_WITH_YO and not _follows_preposition(doc, index):
        return word
    if word.startswith("совершенн") and _has_complement(doc, index):
        return word.replace("шенн", "шённ")  # committed, and not perfect
    return ""


def _all_or_everything(doc: Doc, index: int) -> str:
    def word(offset: int) -> str:
        place = index + offset
        return doc.forms[place].lower() if 0 <= place < len(doc) else ""

    if word(1) == "равно":
        return "всё"
    if word(2) == "и" and word(1) == word(3):  # всё новые и новые
        return "всё"
    if word(-1) == "как" and not word(1).isalpha() and word(2) != "что":  # быть как все
        return "все"
    return ""


def _follows_preposition(doc: Doc, index: int) -> bool:
    return any(tag.upos == "ADP" for tag in doc.tags[max(0, index - _REACH_OF_PREPOSITION) : index])


def _has_complement(doc: Doc, index: int) -> bool:
    """As a participle does: совершённое лицом, совершённые в 2020 году."""
    if index + 1 == len(doc):
        return False
    word, following = doc[index], doc[index + 1]
    is_agent = following.feats.get("Case") == "Ins" != word.feats.get("Case")
    return is_agent or (following.upos == "ADP" and following.lemma != "для")
