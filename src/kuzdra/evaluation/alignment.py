"""Pair gold words with predicted ones by the characters that they cover."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kuzdra.doc import Doc
from kuzdra.errors import InputError
from kuzdra.formats.corpora import GoldSentence
from kuzdra.tags import Tag

Span = tuple[int, int, int, str]
"""Start and end, without spaces. The words that share a token's span add their place and form."""


class PlacedWord(NamedTuple):
    """A gold or predicted word, and where it stands."""

    sentence: int
    place: int
    span: Span
    form: str
    tag: Tag
    lemma: str | None
    confidence: float | None = None
    is_known: bool | None = None


def corpus_words(sentences: Sequence[GoldSentence]) -> tuple[str, list[PlacedWord]]:
    """The characters without spaces, and the words."""
    words, texts, offset = [], [], 0
    for number, sentence in enumerate(sentences):
        index = 0
        for text, size, _ in sentence.tokens or [(form, 1, True) for form in sentence.forms]:
            texts.append(_squeeze(text))
            for span in _spans(offset, texts[-1], sentence.forms[index : index + size]):
                tag = next(iter(sentence.labels[index]), Tag("_"))
                words.append(
                    PlacedWord(
                        number, index, span, sentence.forms[index], tag, sentence.lemmas[index]
                    )
                )
                index += 1
            offset += len(texts[-1])
    return "".join(texts), words


def doc_words(doc: Doc) -> list[PlacedWord]:
    words, offset, position = [], 0, 0
    for number, sentence in enumerate(doc.sentences):
        firsts = [token.i for token in sentence if not doc.continues[token.i]]
        for first, stop in zip(firsts, [*firsts[1:], sentence.stop], strict=True):
            offset += len(_squeeze(doc.text[position : doc.starts[first]]))
            position = doc.ends[stop - 1]
            text = _squeeze(doc.text[doc.starts[first] : position])
            for i, span in enumerate(_spans(offset, text, doc.forms[first:stop]), first):
                read = doc.forms[i], doc.tags[i], doc.lemmas[i], doc.confidences[i], doc.known[i]
                words.append(PlacedWord(number, i - sentence.first, span, *read))
            offset += len(text)
    return words


def check_same_text(gold: str, predicted: str, name: str) -> None:
    if gold != predicted:
        at = len(os.path.commonprefix([gold, predicted]))
        raise InputError(
            f"{name}: its text parts from the gold text, which has {gold[at : at + 20]!r}"
            f" where it has {predicted[at : at + 20]!r}"
        )


def sentence_spans(words: Sequence[PlacedWord]) -> set[tuple[int, int]]:
    spans: dict[int, tuple[int, int]] = {}
    for word in words:
        spans[word.sentence] = spans.get(word.sentence, word.span)[0], word.span[1]
    return set(spans.values())


def _spans(offset: int, text: str, forms: Sequence[str]) -> Iterator[Span]:
    if _squeeze("".join(forms)) == text:
        for form in forms:
            yield offset, (offset := offset + len(_squeeze(form))), 0, ""
    else:
        for place, form in enumerate(forms):
            yield offset, offset + len(text), place, form.lower()


def _squeeze(text: str) -> str:
    return "".join(text.split())
