"""What `inflect` does with whatever it is given, in any language.

The request is checked here, and goes to `forms` if it is one word. A language's own inflector
adds its grammar of phrases, names and numbers.
"""

import functools
import itertools
import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from kuzdra.doc import Doc, Token
from kuzdra.errors import InputError
from kuzdra.phrase import Phrase
from kuzdra.tags import Features, Tag, format_features, parse_features
from kuzdra.text.normalize import MAX_WORD
from kuzdra.words.analysis import Analysis, Analyzer
from kuzdra.words.cells import NOUNS
from kuzdra.words.forms import Forms, UsualForms
from kuzdra.words.induced_forms import InducedForms

Inflectable = str | Token | Analysis | Phrase | Sequence[Token]
TagText = Callable[[str], Doc]

LONGEST_PHRASE = 1000
"""In characters."""

_CACHED_WORDS = 1 << 13
_AGREED = {"Case", "Number"}
_NEVER_FORMAL = ("ExtPos", "Typo", "Style")
_has_several_tokens = re.compile(r"""[\s.,«»"“”„()]""").search


class Inflector:
    """Inflects words, and noun phrases whose head comes last, as in English and Lithuanian."""

    forms_class: type[Forms] | None = None
    """By default, the one that suits the lexicon."""
    more_cases: Sequence[str] = ()
    """Those that may be asked for though no tag has them."""

    def __init__(self, analyzer: Analyzer, tags: Sequence[Tag], usual_forms: UsualForms) -> None:
        self.analyzer, self._tags = analyzer, tags
        forms_class = self.forms_class or (Forms if analyzer.lexicon.dictionary else InducedForms)
        self.forms = forms_class(analyzer, usual_forms)
        self._of_word = functools.lru_cache(_CACHED_WORDS)(self.inflect_word)
        self.wanted = functools.lru_cache(1 << 12)(self._check)

    def inflect_given(
        self, given: Inflectable, feats: str | Mapping[str, str], upos: str | None, tag: TagText
    ) -> str | None:
        wanted = self.wanted(feats if isinstance(feats, str) else format_features(feats))
        if isinstance(given, Analysis):
            return self.inflect_reading(given, wanted)
        if isinstance(given, str) and is_one_word(word := given.strip()):
            return self._of_word(word, wanted, upos) if 0 < len(word) <= MAX_WORD else None
        tokens = tokens_of(given, tag)
        if len(tokens) == 1:
            return self.inflect_token(tokens[0], wanted)
        return self.inflect_phrase(tokens, wanted, not isinstance(given, str)) if tokens else None

    def agree_given(self, given: Inflectable, number: float, case: str, tag: TagText) -> str | None:
        if not isinstance(number, int) and not math.isfinite(number):
            raise InputError(f"a noun cannot agree with {number}")
        return self.agree(given, number, case, tag)

    def agree(self, given: Inflectable, number: float, case: str, tag: TagText) -> str | None:
        raise InputError("agree() follows Russian grammar, so it needs a Russian model")

    def phrases(self, doc: Doc) -> list[Phrase]:
        raise InputError("phrases follow Russian grammar, so they need a Russian model")

    def inflect_word(self, word: str, wanted: Features, upos: str | None) -> str | None:
        return self.forms.of_word(word, wanted, upos)

    def inflect_reading(self, reading: Analysis, wanted: Features) -> str | None:
        return self.forms.of_readings([reading], wanted)

    def inflect_token(self, token: Token, wanted: Features) -> str | None:
        if wanted.items() <= token.feats.items():
            return token.form
        readings = self.analyzer.in_context(token.form, token.doc.tags[token.i], token.lemma)
        return self.forms.of_readings([r for r in readings if r.tag == readings[0].tag], wanted)

    def inflect_phrase(self, tokens: list[Token], wanted: Features, in_context: bool) -> str | None:
        """The last noun before any preposition changes, and so do the words that agree with it."""
        group = list(itertools.takewhile(_continues_group, tokens))
        if not group or group[-1].upos not in NOUNS or not wanted.keys() <= _AGREED:
            return None
        head, text = group[-1], ""
        for place, token in enumerate(tokens):
            form: str | None = token.text
            if place < len(group) and (token is head or _agrees(token, head, wanted)):
                form = self.inflect_token(token, wanted)
            elif place < len(group) and _is_indefinite_article(token):
                return None  # it has no plural
            if form is None:
                return None
            text += (gap_between(tokens[place - 1], token) if place else "") + form
        return text

    def _check(self, feats: str) -> Features:
        given = parse_features(feats)
        features = Features({n: v for n, v in given.items() if n not in _NEVER_FORMAL})
        for name, value in features.items():
            if name not in self._values:
                raise InputError(f"unknown feature {name!r}: choose from {', '.join(self._values)}")
            if value not in self._values[name]:
                choices = ", ".join(sorted(self._values[name]))
                raise InputError(f"unknown value {name}={value}: choose from {choices}")
        return features

    @functools.cached_property
    def _values(self) -> dict[str, set[str]]:
        values: dict[str, set[str]] = defaultdict(set)
        lexical = self.analyzer.lexicon.paradigms.tags
        for feats in {tag.feats for tags in (lexical, self._tags) for tag in tags}:
            for name, value in parse_features(feats).items():
                values[name].update([value, *value.split(",")])
        if self.more_cases:
            values["Case"].update(self.more_cases)
        return dict(sorted(values.items()))


def is_one_word(text: str) -> bool:
    return text.isalpha() or not _has_several_tokens(text)


def tokens_of(given: str | Token | Phrase | Sequence[Token], tag: TagText) -> list[Token]:
    """A string is tagged by itself; tokens keep the tags that their context gave them."""
    if isinstance(given, str):
        _check_length(len(given))
        return list(tag(given))
    if isinstance(given, Token):
        return [given]
    tokens = given.tokens if isinstance(given, Phrase) else given
    if not isinstance(tokens, Sequence) or not all(
        isinstance(each, Token) for each in tokens[:LONGEST_PHRASE]
    ):
        raise TypeError(
            f"expected a string, a reading, a token or tokens, not {type(given).__name__}"
        )
    _check_length(len(tokens))
    _check_length(sum(token.end - token.start for token in tokens))
    return list(tokens)


def gap_between(left: Token, right: Token) -> str:
    """What the text has between neighbours; a space, where the caller has left tokens out."""
    if left.doc is right.doc and right.i == left.i + 1:
        return left.doc.text[left.end : right.start]
    return " "


def _check_length(characters: int) -> None:
    if characters > LONGEST_PHRASE:
        raise InputError(f"a phrase may have at most {LONGEST_PHRASE} characters")


def _continues_group(token: Token) -> bool:
    return token.upos not in ("ADP", "PUNCT") or token.form == "-"


def _is_indefinite_article(token: Token) -> bool:
    return token.upos == "DET" and token.feats.get("Definite") == "Ind"


def _agrees(word: Token, head: Token, wanted: Features) -> bool:
    """A modifier shows the head's case and number. Of nouns, only the parts of a name do."""
    if word.upos in NOUNS and not (word.upos == head.upos == "PROPN" and "Case" in word.feats):
        return False
    is_in_step = all(word.feats.get(name) == head.feats.get(name) for name in _AGREED)
    return is_in_step and wanted.keys() <= word.feats.keys()
