"""What tagging returns. A `Doc` holds columns; tokens and sentences are views, made on demand."""

import bisect
import html
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, overload

from kuzdra.tags import Features, Tag, parse_features

if TYPE_CHECKING:
    from kuzdra.phrase import Phrase

_SHOWN_CHARACTERS, _SHOWN_TOKENS = 60, 200


class Alternative(NamedTuple):
    """A reading that a token may have in its context."""

    upos: str
    feats: Features
    lemma: str
    probability: float


class Workings(Protocol):
    """What a loaded tagger works out on request, since it is too dear to do for every token."""

    @property
    def likely_lemmas(self) -> Callable[[str], tuple[str, ...]]: ...
    def probability(self, token: "Token", feature: str, value: str) -> float: ...
    def alternatives(self, token: "Token") -> list[Alternative]: ...
    def spelling(self, token: "Token") -> str: ...
    def text_spelling(self, doc: "Doc") -> str: ...
    def phrases(self, doc: "Doc") -> list["Phrase"]: ...


class Origin(Protocol):
    """The tagger behind a `Doc`, which may have to be loaded again."""

    def loaded(self) -> Workings: ...
    def saved(self, forms: Sequence[str]) -> "Origin":
        """As little as a pickled doc of these words needs."""


class Token:
    """One word of a `Doc`."""

    __slots__ = ("doc", "i")

    def __init__(self, doc: "Doc", i: int) -> None:
        self.doc = doc
        self.i = i

    @property
    def text(self) -> str:
        """Always `doc.text[start:end]`."""
        return self.doc.text[self.doc.starts[self.i] : self.doc.ends[self.i]]

    @property
    def form(self) -> str:
        """The word as it was tagged, which is mostly its text.

        A word that is hyphenated across lines is mended, and French du holds the forms de and le.
        """
        return self.doc.forms[self.i]

    @property
    def start(self) -> int:
        return self.doc.starts[self.i]

    @property
    def end(self) -> int:
        return self.doc.ends[self.i]

    @property
    def upos(self) -> str:
        return self.doc.tags[self.i][0]

    @property
    def feats(self) -> Features:
        return parse_features(self.doc.tags[self.i][1])

    @property
    def lemma(self) -> str:
        return self.doc.lemmas[self.i]

    @property
    def confidence(self) -> float:
        """The probability that the part of speech and all the features are right."""
        return self.doc.confidences[self.i]

    @property
    def is_known(self) -> bool:
        """Whether the model's lexicon, or the user's dictionary, lists the word."""
        return self.doc.known[self.i]

    @property
    def sentence(self) -> "Sentence":
        bounds = self.doc.sentence_starts
        number = bisect.bisect(bounds, self.i)
        return Sentence(self.doc, bounds[number - 1], bounds[number])

    @property
    def alternatives(self) -> list[Alternative]:
        """The readings with a probability over 0.001 in this context.

        The token's own is first, and is the best reading of the likeliest lemma.
        """
        return self.doc.origin.loaded().alternatives(self)

    @property
    def spelling(self) -> str:
        """The word as the dictionary spells this reading of it, with ё."""
        return self.doc.origin.loaded().spelling(self)

    def probability(self, feature: str, value: str) -> float:
        """As in `probability("Case", "Acc")`, or `probability("upos", "NOUN")`."""
        return self.doc.origin.loaded().probability(self, feature, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Token) and self.i == other.i and self.doc == other.doc

    def __hash__(self) -> int:
        return hash((self.i, self.start, self.form))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Token({self.form!r}, {self.lemma!r}, '{self.doc.tags[self.i]}')"


class _Tokens(Sequence[Token]):
    """A run of a doc's tokens."""

    __slots__ = ()

    def _view(self) -> tuple["Doc", range]:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._view()[1])

    def __iter__(self) -> Iterator[Token]:
        doc, indices = self._view()
        return map(Token, itertools.repeat(doc), indices)

    @overload
    def __getitem__(self, index: int) -> Token: ...
    @overload
    def __getitem__(self, index: slice) -> list[Token]: ...
    def __getitem__(self, index: int | slice) -> Token | list[Token]:
        doc, indices = self._view()
        if isinstance(index, slice):
            return [Token(doc, i) for i in indices[index]]
        return Token(doc, indices[index])


@dataclass(slots=True, repr=False)
class Sentence(_Tokens):
    """The tokens of `doc` from `first` up to `stop`."""

    doc: "Doc"
    first: int
    stop: int

    @property
    def start(self) -> int:
        return self.doc.starts[self.first] if self else 0

    @property
    def end(self) -> int:
        return self.doc.ends[self.stop - 1] if self else 0

    @property
    def text(self) -> str:
        return self.doc.text[self.start : self.end]

    def _view(self) -> tuple["Doc", range]:
        return self.doc, range(self.first, self.stop)

    def __repr__(self) -> str:
        return f"Sentence({self.text!r})"


@dataclass(slots=True, repr=False, eq=False)
class Doc(_Tokens):
    """A tagged text: a sequence of tokens. The lists are its columns, with an item per token."""

    text: str
    forms: list[str]
    starts: list[int]
    ends: list[int]
    continues: list[bool]
    """Whether the word belongs to the same multiword token as the one before."""
    tags: list[Tag]
    lemmas: list[str]
    confidences: list[float]
    known: list[bool]
    sentence_starts: list[int]
    """Each sentence's first token, and then the number of tokens."""
    origin: Origin

    @property
    def sentences(self) -> list[Sentence]:
        return [Sentence(self, *bounds) for bounds in itertools.pairwise(self.sentence_starts)]

    @property
    def phrases(self) -> list["Phrase"]:
        """The noun phrases and names, in the order of the text. They are found on each call."""
        return self.origin.loaded().phrases(self)

    @property
    def spelling(self) -> str:
        """The text with ё restored, and nothing else changed."""
        return self.origin.loaded().text_spelling(self)

    def word_indices(self) -> list[int]:
        """The tokens that have a letter or a digit in them."""
        return [
            i for i, form in enumerate(self.forms) if form.isalpha() or any(map(str.isalnum, form))
        ]

    def to_records(self) -> list[dict[str, Any]]:
        """A plain dict per token, as `pandas.DataFrame` takes them."""
        return [
            {
                "sentence": number,
                "text": token.text,
                "form": token.form,
                "start": token.start,
                "end": token.end,
                "lemma": token.lemma,
                "upos": token.upos,
                "feats": self.tags[token.i].feats,
                "confidence": token.confidence,
                "is_known": token.is_known,
            }
            for number, sentence in enumerate(self.sentences)
            for token in sentence
        ]

    def _view(self) -> tuple["Doc", range]:
        return self, range(len(self.forms))

    def _content(self) -> tuple[object, ...]:
        return (
            self.text,
            self.starts,
            self.sentence_starts,
            self.tags,
            self.lemmas,
            self.confidences,
        )

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Doc) and self._content() == other._content())

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        columns = [getattr(self, field.name) for field in fields(self) if field.name != "origin"]
        return Doc, (*columns, self.origin.saved(self.forms))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        ellipsis = "…" if len(self.text) > _SHOWN_CHARACTERS else ""
        return f"Doc({self.text[:_SHOWN_CHARACTERS]!r}{ellipsis}, {len(self)} tokens)"

    def _repr_html_(self) -> str:
        rows = [_html_row("th", ["word", "lemma", "upos", "feats", "confidence"])]
        for token in self[:_SHOWN_TOKENS]:
            cells = [token.form, token.lemma, *self.tags[token.i], f"{token.confidence:.2f}"]
            rows.append(_html_row("td", cells))
        if len(self) > _SHOWN_TOKENS:
            rows.insert(0, f"<caption>{_SHOWN_TOKENS} of {len(self)} tokens</caption>")
        # The classes keep a notebook from reading dollar signs as mathematics.
        return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(rows)}</table>'


def _html_row(element: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{element}>{html.escape(cell)}</{element}>' for cell in cells)}</tr>"
