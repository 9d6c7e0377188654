"""How a model's text is spelt and cut. Both are learnt from its treebank."""

from typing import Literal

from msgspec import Struct, field


class Alphabet(Struct):
    """Stored in the model, because an acute is a stress mark in Russian but not in Hungarian.

    A network knows words by their clean spelling. So each change to that comes as a new field,
    whose default keeps saved models as they were.
    """

    scripts: list[str]
    """The Unicode scripts that the language is written in."""
    letters: str
    """The language's own characters, which are never taken apart or dropped."""
    stress_marks: str = ""
    disguised: list[str] = field(default_factory=list)
    """Frequent words that can be typed wholly in look-alikes."""
    rarer_twins: str = ""
    """Letters that only some Cyrillic alphabets have, and that have a Latin twin: і, ј, ѕ."""
    reads_letters_in_context: bool = False
    """A lone Latin letter stays Latin, unless its neighbours show it to be a disguised word."""
    apostrophes: str = "’ʼ"
    """What stands for an apostrophe inside a word."""
    reads_old_spelling: bool = False
    """Words in an earlier orthography are respelt, if the language has rules for it."""


class Conventions(Struct):
    """How a treebank cuts its text. Words are given as `Normalizer.key` spells them."""

    needs_tokens: bool = False
    """Spaces do not part this treebank's words, so its text cannot be cut by rule."""
    abbreviations: list[str] = field(default_factory=list)
    homographs: list[str] = field(default_factory=list)
    """Abbreviations that are ordinary words too (рис, sat), as they are before a capital."""
    titles: list[str] = field(default_factory=list)
    """Abbreviations that never end a sentence."""
    keeps_dots: bool = False
    """An abbreviation's dot is part of it, and no token of its own."""
    keeps_acronyms: bool = False
    """U.S. is one token."""
    keeps_ordinal_dots: bool = False
    """The Hungarian 5. is one token."""
    links_trail: bool = False
    """A URL after a sentence's stop is still part of that sentence."""
    hyphens: Literal["join", "split", "lexicon"] = "join"
    hyphenated: dict[str, bool] = field(default_factory=dict)
    """Whether a compound stays whole, where the treebank has shown it."""
    prefixes: list[str] = field(default_factory=list)
    """First parts that keep a compound whole."""
    units: list[str] = field(default_factory=list)
    """What parts from a number that it is written against."""
    number_endings: list[str] = field(default_factory=list)
    """What stays with a number, though it is an abbreviation elsewhere: 1970s, 31st."""
    multiwords: dict[str, list[str]] = field(default_factory=dict)
    clitics: list[str] = field(default_factory=list)
    """Ends that are a word of their own inside any token, such as n't."""
    reduced: list[str] = field(default_factory=list)
    """Words that are written after an apostrophe, such as the Afrikaans 'n."""
    elisions: list[str] = field(default_factory=list)
    """Starts that are a token of their own, such as the French l'."""
