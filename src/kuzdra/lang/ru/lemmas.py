"""What Russian adds to the lemma rule: abbreviations in context, new nouns and names, and -с."""

import functools
import re
from collections.abc import Iterator

from kuzdra.lang.ru.abbreviations import SENSES
from kuzdra.lang.ru.new_nouns import NOUNS, NewNouns
from kuzdra.lang.ru.shortened import Shortened, is_lone_consonant, may_be_shortened
from kuzdra.lexicon.paradigms import NO_ANALYSIS, LexicalTag
from kuzdra.tags import Tag, format_features, parse_features
from kuzdra.text.lookalikes import TWINS
from kuzdra.words.batch import Word, describe_word
from kuzdra.words.lemmas import CACHED_CHOICES, Lemmatizer
from kuzdra.words.rivals import Retagged

_LETTERS_BY_TWIN = {TWINS[word]: word.lower() for word in "асоАВСКОУ"}
_is_numbered_name = re.compile(r"[А-ЯЁ][А-ЯЁа-яё]*-\d+[А-ЯA-Z]{0,3}").fullmatch
_has_vowel = re.compile("[аеёиоуыэюя]", re.IGNORECASE).search
_STRETCH = re.compile(r"([а-я])\1{2,}")
_FOLK_REFLEXIVES = ("ася", "еся", "ися", "ося", "уся", "юся", "яся")
_LONGEST_ACRONYM = 6
_SHORTEST_ADJECTIVE = 4

_LEXICAL_FEATURES = {"NOUN": ("Gender", "Animacy"), "VERB": ("Aspect", "Tense")}
"""What sets two lexemes apart in one form: the perfective has its future for a present."""
_OTHER_LEXEME, _OTHER_SHOWN_LEXEME = 0.15, 0.03


class RussianLemmatizer(Lemmatizer):
    """The dictionary's lemmas, and rules for the words that it cannot list."""

    def __call__(self, word: Word, tag_number: int) -> str:
        tag = self.tags[tag_number]
        if not word.is_known and (plain := self._respelt(word)):
            word = plain
        if (lemma := self._unlisted(word, tag)) and not self.fixed(word, tag):
            slot = self.choice(word.slots, tag_number).way.slot if word.is_known else NO_ANALYSIS
            lemma = self.case(lemma, word, tag.upos, slot)
        else:
            lemma = super().__call__(word, tag_number)
        if not word.is_known and not _has_vowel(lemma) and _has_vowel(word.key):
            lemma = self.case(word.key, word, tag.upos, NO_ANALYSIS)  # плей is no form of пль
        if not word.is_known and tag.upos == "ADJ" and lemma.endswith("ой"):
            lemma = lemma if self.fixed(word, tag) else self._new_adjective(lemma)
        if tag.upos not in NOUNS and _is_numbered_name(word.clean):
            # The corpora cut such names in three, so the network has never seen one.
            name = Tag("PROPN" if any(each.upos == "PROPN" for each in self.tags) else "NOUN")
            return Retagged.of(self.case(lemma.lower(), word, name.upos, NO_ANALYSIS), name)
        if tag.upos == "PROPN" and "Abbr" in tag.feats and _is_acronym(word, lemma):
            lemma = lemma.upper()
        return Shortened.of(lemma, word, self) if may_be_shortened(word, tag) else lemma

    def other_readings(self, word: Word) -> Iterator[tuple[Tag, str]]:
        senses = SENSES.get(word.key.removesuffix("."), [])
        for sense in senses:
            yield sense.tag, sense.lemma
        if senses or is_lone_consonant(word):
            yield Tag("NOUN", "Abbr=Yes"), word.key
        if twin := _LETTERS_BY_TWIN.get(word.clean):  # the context may show it to be mistyped
            yield Tag("CCONJ" if twin == "а" else "ADP"), twin
        yield from super().other_readings(word)
        for surname in self._new_nouns.surnames(word).values():
            yield Tag("PROPN", "NameType=Sur"), surname

    def head(self, slot: int, upos: str) -> int:
        """An adjective or participle that serves as a noun keeps its gender: заведующая."""
        paradigms, head = self.lexicon.paradigms, super().head(slot, upos)
        own = paradigms.tag(slot)
        if (
            own.upos == "NOUN"
            and _is_feminine_singular(own)
            and "Masc" in paradigms.tag(head).feats
        ):
            # The dictionary keeps супруга in the paradigm of супруг.
            return self.slot_beside(slot, format_features({**own.features, "Case": "Nom"}), head)
        if upos == own.upos:
            return head
        if upos == "ADV" and own.upos == "ADJ" and "Case" not in own.feats:
            # Раньше has no short adjective, and that of позже is no adverb.
            is_short = head != paradigms.lemma_slots.item(slot)
            return head if is_short and not paradigms.form("", head).endswith("е") else slot
        if upos in ("ADJ", *NOUNS) and "Case" in own.feats and upos in self.other_classes(slot):
            return self.slot_beside(slot, _headform(own.feats, upos in NOUNS), head)
        return head

    def _find_classes(self, lexical_tag: int) -> tuple[str, ...]:
        own, added = self.lexicon.paradigms.tags[lexical_tag], []
        if own.upos in ("ADJ", "VERB") and "Case" in own.feats:
            added = ["ADJ", *NOUNS]
        elif own.upos == "ADJ":
            added = ["ADV"]
        return tuple(dict.fromkeys([*super()._find_classes(lexical_tag), *added]))

    def other_lexeme(self, lexical_tag: int, tag: Tag) -> tuple[Tag, float] | None:
        """The network tells the form. Which lexeme is meant it can only guess, from its habits."""
        own, features = self.lexicon.paradigms.tags[lexical_tag], tag.features
        lexical = _LEXICAL_FEATURES.get(tag.upos, ())
        if own.upos != tag.upos or not lexical:
            return None
        differing = {n: v for n, v in own.features.items() if features.get(n, v) != v}
        if not differing.keys() <= {*lexical, "Voice"}:
            return None
        if "Tense" in differing and "Past" in (differing["Tense"], features["Tense"]):
            return None
        other = Tag.of(
            tag.upos, {**features, **{n: differing[n] for n in lexical if n in differing}}
        )
        is_shown = "Gender" in differing and features.get("Number") == "Sing"  # by agreement
        factor = _OTHER_SHOWN_LEXEME if is_shown else _OTHER_LEXEME
        return (other, 1 if other == tag else factor) if other in self.tag_set else None

    @functools.cached_property
    def _new_nouns(self) -> NewNouns:
        return NewNouns(self)

    def _unlisted(self, word: Word, tag: Tag) -> str:
        """The lemma of what no paradigm explains, if a rule of ours gives it."""
        return word.key if "/" in word.key else self._new_nouns.lemma(word, tag)  # б/у, км/ч

    def _new_adjective(self, lemma: str) -> str:
        """It has its stress on the stem, unless it is built on a listed one: межвидовой."""
        starts = range(1, len(lemma) - _SHORTEST_ADJECTIVE + 1)
        if not starts or not lemma[-_SHORTEST_ADJECTIVE:].isalpha():  # 22-ой
            return lemma
        if any(self.lexicon.look_up(lemma[start:]) for start in starts):
            return lemma
        return lemma[:-2] + ("ий" if lemma[-3] in "гкхжшчщ" else "ый")

    def _respelt(self, word: Word) -> Word | None:
        """The known word of which this one is a spoken form."""
        for spelling in _plain_spellings(word):
            plain = describe_word(spelling, self.normalizer, self.lexicon)
            if plain.is_known and len(plain.key) > 1:
                return plain
        return None


def _plain_spellings(word: Word) -> list[str]:
    if _STRETCH.search(word.key):  # спасииибо
        return [_STRETCH.sub(kept, word.clean) for kept in (r"\1", r"\1\1")]
    if word.key.endswith(_FOLK_REFLEXIVES):  # сошлися
        return [word.clean[:-1] + "ь"]
    return []


@functools.lru_cache(CACHED_CHOICES)
def _headform(feats: str, keeps_gender: bool) -> str:
    """The features of the nominative singular of what declines as an adjective."""
    wanted = {name: value for name, value in parse_features(feats).items() if name != "Animacy"}
    gender = wanted.get("Gender", "Masc") if keeps_gender else "Masc"
    return format_features(wanted | {"Case": "Nom", "Number": "Sing", "Gender": gender})


def _is_feminine_singular(tag: LexicalTag) -> bool:
    return "Gender=Fem" in tag.feats and "Number=Sing" in tag.feats


def _is_acronym(word: Word, lemma: str) -> bool:
    """Of a name that is tagged as an abbreviation: кпрф and ЕР, but not СПб or Н."""
    is_plain = word.clean.islower() or word.clean.isupper()
    is_short = 1 < len(word.key) <= _LONGEST_ACRONYM and word.key.isalpha()
    return is_plain and is_short and lemma.lower() == word.key
