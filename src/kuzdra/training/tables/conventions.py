"""Learn from a treebank how it cuts text into tokens and words."""

import functools
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from kuzdra.formats.corpora import GoldSentence
from kuzdra.model.schema.text import Conventions
from kuzdra.training.recipe import Recipe
from kuzdra.training.tables.inventory import Inventory

Key = Callable[[str], str]
Token = tuple[str, int, bool]
"""Its key, the number of its words, and whether a space follows."""

_MOST_UNSPACED, _MOST_SPACED_INSIDE = 0.2, 0.02
"""Beyond these shares of its tokens, spaces do not part a treebank's words."""
_LEAST_REDUCED_SHARE = 0.001
_LEAST_EXAMPLES = 3
_LONGEST_ABBREVIATION_SEEN_ONCE = 4
_ORDINAL_MARGIN = 5
_MOST_SPLIT_IF_JOINING, _LEAST_SPLIT_IF_SPLITTING = 0.15, 0.7
_LEAST_CLITIC_SHARE = 0.7

_DOTTED = re.compile(r"[^\W\d_]{1,10}\.")
_ACRONYM = re.compile(r"(?:[a-z]\.){2,}")
_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)+")


def learn_conventions(
    sentences: Sequence[GoldSentence], inventory: Inventory, recipe: Recipe
) -> Conventions:
    key = functools.cache(inventory.normalizer.key)
    keyed = [
        [(key(text), words, space) for text, words, space in sentence.tokens]
        or [(key(form), 1, True) for form in sentence.forms]
        for sentence in sentences
    ]
    counts = Counter(text for tokens in keyed for text, _, _ in tokens)
    glued = Counter(
        (left, right)
        for tokens in keyed
        for (left, _, space), (right, _, _) in itertools.pairwise(tokens)
        if not space and left and right
    )
    unspaced = sum(n for (left, right), n in glued.items() if left.isalpha() and right.isalpha())
    spaced_inside = sum(n for text, n in counts.items() if " " in text)
    acronyms = sum(n for text, n in counts.items() if _ACRONYM.fullmatch(text))
    size = counts.total()
    conventions = Conventions(
        needs_tokens=unspaced > _MOST_UNSPACED * size or spaced_inside > _MOST_SPACED_INSIDE * size,
        titles=sorted(map(key, recipe.titles.split())),
        keeps_acronyms=acronyms >= _LEAST_EXAMPLES,
        links_trail=_links_trail(sentences),
        reduced=[
            text[1:]
            for text, n in counts.items()
            if text[:1] == "'" and text[1:].isalpha() and n > _LEAST_REDUCED_SHARE * size
        ],
        elisions=sorted(
            {left for left, right in glued if left[-1] == "'" != left and right.isalpha()}
        ),
    )
    _learn_dots(conventions, keyed, counts, map(key, recipe.abbreviations.split()))
    _learn_units(conventions, glued, counts)
    lexicon, found = inventory.lexicon, conventions.abbreviations
    conventions.homographs = [
        word
        for word in found
        if len(word) > 1
        and conventions.keeps_dots
        and any("Abbr" not in lexicon.paradigms.tag(slot).features for slot in lexicon.listed(word))
        and word not in conventions.titles
    ]
    conventions.abbreviations = [word for word in found if word not in conventions.homographs]
    _learn_hyphens(conventions, keyed, counts)
    _learn_multiwords(conventions, sentences, counts, key)
    return conventions


def _links_trail(sentences: Sequence[GoldSentence]) -> bool:
    """Whether a link after a stop more often closes that sentence than opens the next."""
    inside = sum(
        "://" in form and before[-1:] in ".!?"
        for sentence in sentences
        for before, form in itertools.pairwise(sentence.forms)
    )
    opening = sum(
        "://" in sentence.forms[0]
        and before.forms[-1][-1:] in ".!?"
        and not sentence.starts_paragraph
        for before, sentence in itertools.pairwise(sentences)
    )
    return inside > opening


def _learn_units(
    conventions: Conventions, glued: Counter[tuple[str, str]], counts: Counter[str]
) -> None:
    """Which letters part from a number before them, and which stay."""
    parted = Counter(unit for number, unit in glued if number[-1].isdigit() and unit.isalpha())
    joined = Counter(text.lstrip("0123456789") for text in counts if text[:1].isdigit())
    conventions.units = sorted(parted - joined)
    conventions.number_endings = [
        word for word in conventions.abbreviations if joined[word] > parted[word] + 1
    ]


def _learn_dots(
    conventions: Conventions, keyed: list[list[Token]], counts: Counter[str], given: Iterable[str]
) -> None:
    """An abbreviation is a word whose dot stands more often inside a sentence than at its end."""
    kept = Counter({text[:-1]: n for text, n in counts.items() if _DOTTED.fullmatch(text)})
    inner: Counter[str] = Counter()
    final: Counter[str] = Counter()
    for tokens in keyed:
        for index, ((word, _, space), (dot, _, _)) in enumerate(itertools.pairwise(tokens)):
            if dot == "." and not space:
                goes_on = any(text[:1].isalnum() for text, _, _ in tokens[index + 2 : index + 4])
                (inner if goes_on else final)[word] += 1
    parted = Counter({word: n for word, n in inner.items() if _DOTTED.fullmatch(word + ".")})
    conventions.keeps_dots = kept.total() >= parted.total()
    ordinals = sum(n for text, n in counts.items() if text[-1:] == "." and text[:-1].isdigit())
    conventions.keeps_ordinal_dots = ordinals > _ORDINAL_MARGIN + sum(
        n for text, n in (inner + final).items() if text.isdigit()
    )
    conventions.abbreviations = sorted(
        {
            word
            for word, n in (kept + parted).items()
            if n > final[word] and (n > 1 or len(word) <= _LONGEST_ABBREVIATION_SEEN_ONCE)
        }.union(given)
    )


def _learn_hyphens(
    conventions: Conventions, keyed: list[list[Token]], counts: Counter[str]
) -> None:
    """The treebank's habit with compounds, and the compounds and prefixes that depart from it."""
    whole = Counter({text: n for text, n in counts.items() if _COMPOUND.fullmatch(text)})
    split = Counter(
        f"{left}-{right}"
        for tokens in keyed
        for (left, _, space), (dash, _, after), (right, _, _) in zip(
            tokens, tokens[1:], tokens[2:], strict=False
        )
        if dash == "-" and not space and not after and _COMPOUND.fullmatch(f"{left}-{right}")
    )
    share = len(split) / max(len(split) + len(whole), 1)
    if share > _LEAST_SPLIT_IF_SPLITTING:
        conventions.hyphens = "split"
    elif share >= _MOST_SPLIT_IF_JOINING:
        conventions.hyphens = "lexicon"
    mode = conventions.hyphens
    conventions.hyphenated = {
        text: whole[text] >= split[text]
        for text in sorted(whole | split)
        if mode == "lexicon" or (whole[text] >= split[text]) != (mode == "join")
    }
    joined, parted = (Counter(text.partition("-")[0] for text in side) for side in (whole, split))
    conventions.prefixes = sorted(
        prefix for prefix, n in joined.items() if n > 1 and n > parted[prefix]
    )


def _learn_multiwords(
    conventions: Conventions, sentences: Sequence[GoldSentence], counts: Counter[str], key: Key
) -> None:
    """The tokens that usually hold several words. An end that many share is a clitic."""
    readings: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for sentence in sentences:
        forms = iter(sentence.forms)
        for text, size, _ in sentence.tokens:
            words = tuple(itertools.islice(forms, size))
            if size > 1 and all(map(key, words)):
                readings[key(text)][tuple(map(key, words))] += 1
    usual = {
        text: list(seen.most_common(1)[0][0])
        for text, seen in sorted(readings.items())
        if 2 * seen.total() > counts[text]
    }
    hosts = Counter(words[-1] for text, words in usual.items() if "".join(words) == text)
    conventions.clitics = sorted(
        clitic
        for clitic, n in hosts.items()
        if n >= _LEAST_EXAMPLES
        and n
        > _LEAST_CLITIC_SHARE * sum(text.endswith(clitic) and text != clitic for text in counts)
    )
    conventions.multiwords = {
        text: words
        for text, words in usual.items()
        if not (len(words) == 2 and words[1] in conventions.clitics and "".join(words) == text)
    }
