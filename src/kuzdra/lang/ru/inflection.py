"""Russian inflection: a listed word takes a form of its paradigm; all else goes to `phrases`."""

import re
from collections.abc import Sequence

from kuzdra.doc import Doc, Token
from kuzdra.lang.ru.forms import SECOND_CASES, RussianForms
from kuzdra.lang.ru.phrases.declensions import is_possessive
from kuzdra.lang.ru.phrases.declining import changed_words, is_subject, with_following_adjectives
from kuzdra.lang.ru.phrases.finder import find_spans
from kuzdra.lang.ru.phrases.groups import OPENING, read_group
from kuzdra.lang.ru.phrases.lexical import Vocabulary, is_odd_name_form, is_pair_of_nouns
from kuzdra.lang.ru.phrases.nominal import UNTAGGED, Agreement
from kuzdra.lang.ru.phrases.numerals import counted_forms
from kuzdra.lang.ru.phrases.reader import Reader, Weigher
from kuzdra.lang.ru.phrases.wording import Wording
from kuzdra.phrase import Phrase
from kuzdra.tags import Features, Tag
from kuzdra.words.analysis import Analysis, Analyzer
from kuzdra.words.cells import NOUNS
from kuzdra.words.forms import FEATURES_OF_NOUNS, UsualForms
from kuzdra.words.inflection import Inflectable, Inflector, TagText, is_one_word, tokens_of

_HINTS = {"Gender", "Animacy", "NameType", "InflClass"}
_NOMINATIVE = Features(Case="Nom")

_has_gender_forms = re.compile("(ов|ев|ёв|ский|ская|цкий|цкая)$").search


class RussianInflector(Inflector):
    """The paradigms' forms, and what Russian grammar adds to them."""

    forms_class = RussianForms
    more_values = {"Case": tuple(SECOND_CASES)}  # noqa: RUF012

    def __init__(self, analyzer: Analyzer, tags: Sequence[Tag], usual_forms: UsualForms) -> None:
        super().__init__(analyzer, tags, usual_forms)
        self._weigher = Weigher(Vocabulary(self.forms))
        self._normalizer = analyzer.normalizer

    def inflect_word(self, word: str, wanted: Features, upos: str | None) -> str | None:
        readings = self.analyzer.readings(word)
        ranked = self.forms.ranked(readings, wanted, upos)
        if wanted.keys() <= FEATURES_OF_NOUNS and upos in (None, *NOUNS):
            if form := self._in_other_gender(word, ranked, wanted):
                return form
            if _needs_grammar(word, readings, ranked, wanted, upos):
                tag = Tag(upos) if upos else UNTAGGED
                return self._decline(Wording.of_word(word, self._normalizer, tag), wanted, False)
        elif word[0].isdigit() and "Case" in wanted:  # an ordinal, whatever else is said of it
            return self._decline(Wording.of_word(word, self._normalizer), wanted, False)
        return self.forms.of_readings(ranked, wanted)

    def inflect_reading(self, reading: Analysis, wanted: Features) -> str | None:
        word = reading.word.strip()
        if not reading.is_known and "-" in word and wanted.keys() <= FEATURES_OF_NOUNS:
            return self._decline(Wording.of_word(word, self._normalizer, reading.tag), wanted, True)
        return super().inflect_reading(reading, wanted)

    def inflect_token(self, token: Token, wanted: Features) -> str | None:
        is_like_noun = token.upos in (*NOUNS, "X", "NUM") or token.form[:1].isdigit()
        if wanted.keys() <= FEATURES_OF_NOUNS and (is_like_noun or "-" in token.form):
            readings = self.analyzer.in_context(token.form, token.doc.tags[token.i], token.lemma)
            form = self._in_other_gender(token.form, readings, wanted)
            return form or self.inflect_phrase([token], wanted, True)
        return super().inflect_token(token, wanted)

    def inflect_phrase(self, tokens: list[Token], wanted: Features, in_context: bool) -> str | None:
        if not wanted.keys() <= FEATURES_OF_NOUNS:
            return None
        return self._decline(Wording.of_tokens(tokens, self._normalizer), wanted, in_context)

    def agree(self, given: Inflectable, number: float, case: str, tag: TagText) -> str | None:
        self.wanted(f"Case={case}")
        if isinstance(given, Analysis):
            wording = Wording.of_word(given.word.strip(), self._normalizer, given.tag, given.lemma)
        elif isinstance(given, str) and is_one_word(word := given.strip()):
            wording = Wording.of_word(word, self._normalizer)
        else:
            wording = Wording.of_tokens(tokens_of(given, tag), self._normalizer)
        reader = Reader(self._weigher, wording.words, not isinstance(given, str), Features())
        if not (group := read_group(reader, 0)) or is_subject(reader, group):
            return None
        group = with_following_adjectives(reader, group)
        return wording.changed(dict(counted_forms(group, abs(number), case)))

    def phrases(self, doc: Doc) -> list[Phrase]:
        phrases = []
        for sentence in doc.sentences:
            for first, head, stop in find_spans(sentence):
                tokens = sentence[first:stop]
                start, end = tokens[0].start, tokens[-1].end
                text = doc.text[start:end]
                normal = self.inflect_phrase(tokens, _NOMINATIVE, True) or text
                phrases.append(Phrase(text, start, end, sentence[head], normal))
        return phrases

    def _decline(self, wording: Wording, wanted: Features, in_context: bool) -> str | None:
        words = wording.words
        if wanted.get("InflClass") == "Ind" and len(words) == 1:
            return wording.changed({})
        forms = changed_words(
            Reader(self._weigher, words, in_context, wanted), Agreement.of(wanted)
        )
        if forms is None and words[0].key in OPENING and len(words) > 2:
            forms = {}  # a quoted name that is no noun phrase stays as it is
        return None if forms is None else wording.changed(forms)

    def _in_other_gender(self, word: str, readings: list[Analysis], wanted: Features) -> str | None:
        """A surname or a patronymic that has a form for each gender: Иванова, of Иванов."""
        if "Gender" not in wanted or not readings:
            return None
        first = readings[0]
        name_type = first.feats.get("NameType")
        if name_type not in ("Sur", "Pat") or wanted.get("NameType", name_type) != name_type:
            return None
        if first.feats.get("Gender", wanted["Gender"]) == wanted["Gender"]:
            return None
        if name_type == "Pat" and "NameType" not in wanted and word.lower().endswith("ич"):
            return None  # it may be a woman's surname
        if not first.is_known and not _has_gender_forms(word.lower()):
            return None
        return self.forms.of_reading(first, wanted)


def _needs_grammar(
    word: str, readings: list[Analysis], ranked: list[Analysis], wanted: Features, upos: str | None
) -> bool:
    """Whether a bare word is more than the dictionary's paradigms can be trusted with."""
    if not readings or not readings[0].is_known or word[0].isdigit():
        return not (
            ranked and word.islower() and word.isalpha() and _is_surely_no_noun(ranked[0], wanted)
        )
    if upos == "PROPN" or "NameType" in wanted or is_pair_of_nouns(readings[0]):
        return True
    if word.islower() or not ranked:
        return False
    if wanted.keys() & _HINTS:
        return ranked[0].upos in NOUNS or ("Case" in wanted and "Case" not in ranked[0].feats)
    return ranked[0].feats.get("Case") != "Nom" and (
        is_possessive(word.lower()) or is_odd_name_form(readings)
    )


def _is_surely_no_noun(guess: Analysis, wanted: Features) -> bool:
    """Imperatives, gerunds and short adjectives look like too many loans: смузи, токен."""
    features = guess.feats
    if guess.upos not in ("VERB", "ADJ") or guess.probability < 0.3:
        return False
    if features.get("Mood") == "Imp" or features.get("VerbForm") == "Conv" or "Variant" in features:
        return False
    return "Case" in features or "Case" not in wanted or features.get("VerbForm") == "Inf"
