"""Whole names for training sentences, where the grammar of their place is known.

The corpora in the model's conventions have only a handful of women's surnames. A network that
learns from them alone reads директор Вера Кузнецова as a man's genitive.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping

from kuzdra.lang.base import Splice
from kuzdra.lang.ru.phrases.nominal import CASES
from kuzdra.lang.ru.phrases.word_lists import NAMED_IN_APPOSITION, RELATIONS
from kuzdra.lang.ru.stand_ins import name_tag, undeclined
from kuzdra.lexicon.lexicon import Lexicon
from kuzdra.tags import Tag

Words = list[tuple[str, Tag | None]]

_GENDERS = ("Masc", "Fem")
_KINDS_OF_NAME = ("Giv", "Pat", "Sur", "Geo")
_KINDS_OF_PLACE = NAMED_IN_APPOSITION | set(
    "аэропорт залив коммуна муниципалитет округ провинция станция".split()
)
_ORDERS = {"Giv Sur": 10, "initials Sur": 3, "Giv Pat Sur": 2, "Sur Giv Pat": 1, "Giv Pat": 1}
_INITIALS = "АБВГДЕИКЛМНОПРСТЮ"
_CLOSERS = ("PUNCT", "VERB", "AUX", "ADP", "ADV", "PART", "SCONJ")
"""What may follow a noun's phrase, so that a name after the noun robs it of no dependant."""
_OWNED_THINGS = 0.15
"""Things outnumber the other hosts, so only some of them get an owner."""
_FOREIGN_SURNAMES, _FOREIGN_PLACES = 0.25, 0.7


class NameSplicer:
    """Puts a name in the place of он or она, or after a noun."""

    def __init__(self, lexicon: Lexicon, counts: Mapping[str, int]) -> None:
        self._lexicon = lexicon
        found: dict[tuple[str, str, str], set[str]] = defaultdict(set)
        for word in filter(str.istitle, counts):
            for cell, form in self._forms_of_name(word.lower()):
                found[cell].add(form.title())
        self._names = {cell: sorted(forms) for cell, forms in found.items()}
        """By the type of name, gender and case."""
        self._has_all = len(self._names) == len(_KINDS_OF_NAME) * len(_GENDERS) * len(CASES)

    def __call__(
        self, forms: list[str], tags: list[Tag | None], chance: random.Random
    ) -> Splice | None:
        places = list(range(len(forms))) if self._has_all else []
        chance.shuffle(places)
        for place in places:
            tag = tags[place]
            if not tag or tag.features.get("Case") not in CASES:
                continue
            features, following = tag.features, tags[place + 1] if place + 1 < len(tags) else None
            if tag.upos == "PRON" and "Person=3" in tag.feats and _is_he_or_she(tag):
                name = self._person(features["Gender"], features["Case"], chance)
                return Splice(place, place + 1, name)
            is_free = tag.upos == "NOUN" and following and following.upos in _CLOSERS
            if is_free and (name := self._after_noun(forms[place], tag, tags, chance)):
                return Splice(place + 1, place + 1, name)
        return None

    def _after_noun(
        self, noun: str, tag: Tag, tags: list[Tag | None], chance: random.Random
    ) -> Words:
        """Its own name (штата Сонора, врачу Анне Блок), or its owner's (дом Анны Блок)."""
        features, lemmas = tag.features, self._lemmas(noun.lower())
        if features.get("Number") == "Sing" and not lemmas.isdisjoint(_KINDS_OF_PLACE):
            return [self._place(chance)]
        if features.get("Animacy") != "Anim":
            is_owned = chance.random() < _OWNED_THINGS
            return self._person(chance.choice(_GENDERS), "Gen", chance) if is_owned else []
        if not _is_he_or_she(tag) or (lemmas & RELATIONS and chance.random() < 0.5):
            return self._person(chance.choice(_GENDERS), "Gen", chance)
        has_verb_in_gender = any(t and "Gender" in t.feats and "Case" not in t.feats for t in tags)
        is_bound = features["Gender"] == "Fem" or (features["Case"] == "Nom" and has_verb_in_gender)
        gender = features["Gender"] if is_bound or lemmas & RELATIONS else chance.choice(_GENDERS)
        return self._person(gender, features["Case"], chance)

    def _person(self, gender: str, case: str, chance: random.Random) -> Words:
        (order,) = chance.choices(list(_ORDERS), list(_ORDERS.values()))
        words: Words = []
        for kind in order.split():
            if kind == "initials":
                words += [
                    (f"{chance.choice(_INITIALS)}.", None) for _ in range(chance.randint(1, 2))
                ]
            elif kind == "Sur" and order == "Giv Sur" and chance.random() < _FOREIGN_SURNAMES:
                words.append(self._foreign_surname(gender, case, chance))
            else:
                word = chance.choice(self._names[kind, gender, case])
                words.append((word, name_tag("Anim", gender, kind, case)))
        return words

    def _foreign_surname(self, gender: str, case: str, chance: random.Random) -> tuple[str, Tag]:
        """It declines as a place's name does, whoever bears it, but a woman's only in -а."""
        tag, shape = name_tag("Anim", gender, "Sur", case), chance.choice(("Masc", *_GENDERS))
        if (shape, gender) == ("Masc", "Fem"):
            return self._made_up(shape, "Nom", chance), undeclined(tag)
        return self._made_up(
            shape, "Gen" if (shape, case) == ("Masc", "Acc") else case, chance
        ), tag

    def _place(self, chance: random.Random) -> tuple[str, Tag]:
        gender = chance.choice(_GENDERS)
        word = chance.choice(self._names["Geo", gender, "Nom"])
        if chance.random() < _FOREIGN_PLACES:
            word = self._made_up(gender, "Nom", chance)
        return word, name_tag("Inan", gender, "Geo", "Nom")

    def _made_up(self, gender: str, case: str, chance: random.Random) -> str:
        """The start of one name, and the end of a place's."""
        start = chance.choice(self._names["Giv", chance.choice(_GENDERS), "Nom"])
        return start[:3] + chance.choice(self._names["Geo", gender, case])[-5:].lower()

    def _lemmas(self, word: str) -> set[str]:
        paradigms = self._lexicon.paradigms
        return {
            paradigms.form(paradigms.stem(word, slot), paradigms.lemma_slots.item(slot))
            for slot in self._lexicon.listed(word)
        }

    def _forms_of_name(self, word: str) -> Iterator[tuple[tuple[str, str, str], str]]:
        """The singular forms of a word that is listed only as a name that declines."""
        paradigms, slots = self._lexicon.paradigms, self._lexicon.listed(word)
        tags = list(map(paradigms.tag, slots))
        if not word.isalpha() or any(tag.upos != "PROPN" or "Fixd" in tag.marks for tag in tags):
            return
        for slot in slots:
            stem = paradigms.stem(word, slot)
            for other in paradigms.slots_beside(slot):
                tag = paradigms.tag(other)
                kind, case = tag.features.get("NameType", ""), tag.features.get("Case", "")
                is_plain = {"variant", "Fixd"}.isdisjoint(tag.marks.split())
                if is_plain and kind in _KINDS_OF_NAME and case in CASES and _is_he_or_she(tag.tag):
                    yield (kind, tag.features["Gender"], case), paradigms.form(stem, other)


def _is_he_or_she(tag: Tag) -> bool:
    return tag.features.get("Number") == "Sing" and tag.features.get("Gender") in _GENDERS
