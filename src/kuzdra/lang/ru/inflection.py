"""Russian inflection: a listed word takes a form of its paradigm; all else goes to `phrases`."""

import re
from collections.abc import Sequence

from kuzdra.doc import Doc, Token
from kuzdra.lang.ru.forms import SECOND_CASES, RussianForms
from kuzdra.lang.ru.phrases.declensions import is_possessive
from kuzdra.lang.ru.phrases.declining import after_number, declined
from kuzdra.lang.ru.phrases.finder import find_spans
from kuzdra.lang.ru.phrases.nominal import UNTAGGED, Agreement
from kuzdra.lang.ru.phrases.reader import Reader, Weigher
from kuzdra.lang.ru.phrases.vocabulary import Vocabulary, is_only_odd_form_of_name, is_pair_of_nouns
from kuzdra.lang.ru.phrases.wording import Wording
from kuzdra.phrase import Phrase
from kuzdra.tags import Features, Tag
from kuzdra.words.analysis import Analysis, Analyzer
from kuzdra.words.cells import NOUNS
from kuzdra.words.forms import FEATURES_OF_NOUNS, UsualForms
from kuzdra.words.inflection import Inflectable, Inflector, TagText, is_one_word, tokens_of

_HINTS = FEATURES_OF_NOUNS - {"Case", "Number"}
"""These say which word is meant."""
_NOMINATIVE = Features(Case="Nom")
_CLEAR_GUESS = 0.3

_has_form_for_each_gender = re.compile("(ов|ев|ёв|ский|ская|цкий|цкая)$").search


class RussianInflector(Inflector):
    """The paradigms' forms, and what Russian grammar adds to them."""

    forms_class = RussianForms
    more_cases = tuple(SECOND_CASES)

    def __init__(self, analyzer: Analyzer, tags: Sequence[Tag], usual_forms: UsualForms) -> None:
        super().__init__(analyzer, tags, usual_forms)
        self._weigher = Weigher(Vocabulary(self.forms))
        self._normalizer = analyzer.normalizer

    def inflect_word(self, word: str, wanted: Features, upos: str | None) -> str | None:
        if not upos and word.istitle() and (form := self._of_unknown_name(word, wanted)):
            return form
        readings = self.analyzer.readings(word)
        ranked = self.forms.ranked(readings, wanted, upos)
        if word[0].isdigit() and "Case" in wanted:  # an ordinal, whatever else is said of it
            return self._decline(Wording.of_word(word, self._normalizer), wanted, False)
        if upos in (None, *NOUNS) and FEATURES_OF_NOUNS.issuperset(wanted):
            if "Gender" in wanted and (form := self._in_other_gender(ranked, wanted)):
                return form
            if upos == "PROPN" or _needs_grammar(word, readings, ranked, wanted):
                wording = Wording.of_word(word, self._normalizer, Tag(upos) if upos else UNTAGGED)
                return self._decline(wording, wanted, False)
        return self.forms.of_readings(ranked, wanted)

    def inflect_reading(self, reading: Analysis, wanted: Features) -> str | None:
        is_compound = "-" in reading.word.strip("- ") and (
            not reading.is_known or is_pair_of_nouns(reading)
        )
        if is_compound and wanted.keys() <= FEATURES_OF_NOUNS:
            return self._decline(self._wording_of(reading), wanted, True)
        return super().inflect_reading(reading, wanted)

    def inflect_token(self, token: Token, wanted: Features) -> str | None:
        is_like_noun = token.upos in (*NOUNS, "X", "NUM") or not token.form.isalpha()
        if not is_like_noun or not wanted.keys() <= FEATURES_OF_NOUNS:
            return super().inflect_token(token, wanted)
        readings = (
            self.analyzer.in_context(token.form, token.doc.tags[token.i], token.lemma)
            if "Gender" in wanted
            else []
        )
        return self._in_other_gender(readings, wanted) or self.inflect_phrase([token], wanted, True)

    def inflect_phrase(self, tokens: list[Token], wanted: Features, in_context: bool) -> str | None:
        if not wanted.keys() <= FEATURES_OF_NOUNS:
            return None
        return self._decline(Wording.of_tokens(tokens, self._normalizer), wanted, in_context)

    def agree(self, given: Inflectable, number: float, case: str, tag: TagText) -> str | None:
        self.wanted(f"Case={case}")
        if isinstance(given, Analysis):
            wording = self._wording_of(given)
        elif isinstance(given, str) and is_one_word(word := given.strip()):
            wording = Wording.of_word(word, self._normalizer)
        else:
            wording = Wording.of_tokens(tokens_of(given, tag), self._normalizer)
        reader = Reader(self._weigher, wording.words, not isinstance(given, str), Features())
        return wording.changed(after_number(reader, abs(number), case))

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

    def _of_unknown_name(self, word: str, wanted: Features) -> str | None:
        """Asked for another case, it is taken for a nominative, so nothing else need be weighed."""
        case = wanted.get("Case", "Nom")
        if case == "Nom" or len(wanted) > 1 or self._normalizer.clean_word(word) != word:
            return None
        return self._weigher.vocabulary.declined_name(word, Agreement(case, "Sing"))

    def _wording_of(self, reading: Analysis) -> Wording:
        return Wording.of_word(reading.word.strip(), self._normalizer, reading.tag, reading.lemma)

    def _decline(self, wording: Wording, wanted: Features, in_context: bool) -> str | None:
        if wanted.get("InflClass") == "Ind" and len(wording.words) == 1:
            return wording.changed({})
        reader = Reader(self._weigher, wording.words, in_context, wanted)
        return wording.changed(declined(reader, Agreement.of(wanted)))

    def _in_other_gender(self, readings: list[Analysis], wanted: Features) -> str | None:
        """Of a surname or a patronymic that has a form for each gender: Иванова, of Иванов."""
        if not readings:
            return None
        name, word = readings[0], readings[0].word.lower()
        name_type, gender = name.feats.get("NameType"), name.feats.get("Gender")
        if name_type not in ("Sur", "Pat") or wanted.get("NameType", name_type) != name_type:
            return None
        may_be_womans_surname = word.endswith("ич") and "NameType" not in wanted
        if gender in (None, wanted["Gender"]) or may_be_womans_surname:
            return None
        is_sure = name.is_known or _has_form_for_each_gender(word)
        return self.forms.of_reading(name, wanted) if is_sure else None


def _needs_grammar(
    word: str, readings: list[Analysis], ranked: list[Analysis], wanted: Features
) -> bool:
    """Whether a bare word is more than the dictionary's paradigms can be trusted with."""
    if not readings or not readings[0].is_known or word[0].isdigit():
        is_plain = word.islower() and word.isalpha()
        return not (is_plain and ranked and _is_clearly_no_noun(ranked[0], wanted))
    if "NameType" in wanted or ("-" in word and is_pair_of_nouns(readings[0])):
        return True
    if word.islower() or not ranked:
        return False
    if not _HINTS.isdisjoint(wanted):
        return ranked[0].upos in NOUNS or ("Case" in wanted and "Case" not in ranked[0].feats)
    if ranked[0].feats.get("Case") == "Nom":
        return False
    return is_possessive(word.lower()) or is_only_odd_form_of_name(readings)


def _is_clearly_no_noun(guess: Analysis, wanted: Features) -> bool:
    """Imperatives, gerunds and short adjectives look like too many loans: смузи, токен."""
    features = guess.feats
    if guess.upos not in ("VERB", "ADJ") or guess.probability < _CLEAR_GUESS:
        return False
    if features.get("Mood") == "Imp" or features.get("VerbForm") == "Conv" or "Variant" in features:
        return False
    return "Case" in features or "Case" not in wanted or features.get("VerbForm") == "Inf"
