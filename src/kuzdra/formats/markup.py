"""Read the text of HTML or XML as a stream of paragraphs. No tree is built.

Block elements end a paragraph, and inline ones do not even end a word. An XML element that
`elements.py` does not list is inline if it has text beside it, and otherwise a block.
"""

import bisect
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lxml import etree

from kuzdra.errors import InputError
from kuzdra.formats import elements
from kuzdra.formats.passages import Element, Passage, SentenceStarts, Structure, safe_end

MAX_DEPTH = 2000

_SPACES = re.compile(r"[ \t\r\n\f]+")
_AROUND_LINE_BREAK = re.compile(r" ?\n ?")
_SPACES_IN_LINE = re.compile(r"[ \t\r\f]+")


def read_markup(
    data: Iterable[bytes],
    name: str,
    is_html: bool,
    encoding: str | None,
    sentence_starts: SentenceStarts,
) -> Iterator[list[Passage]]:
    """The paragraphs that each chunk completes. Without an `encoding`, XML declares its own."""
    collector = _Collector(name, is_html)
    options: dict[str, Any] = {"target": collector, "encoding": encoding, "no_network": True}
    parser: Any
    if is_html:
        parser = etree.HTMLParser(huge_tree=True, **options)
    else:
        parser = etree.XMLParser(resolve_entities="internal", load_dtd=False, **options)  # type: ignore[arg-type]
    is_empty = True
    try:
        for chunk in data:
            is_empty = is_empty and not chunk.strip()
            for line in io.BytesIO(chunk):  # the parser does not tell a target where it is
                parser.feed(line)
                collector.line += line.endswith(b"\n")
            _refuse_errors(parser, name, is_html)
            yield collector.take(sentence_starts)
        if not is_empty:
            parser.close()
    except etree.XMLSyntaxError as error:
        _refuse_errors(parser, name, is_html)
        if not is_html:
            raise InputError(f"{name}: this is not XML: {error.msg}") from None
    _refuse_errors(parser, name, is_html)
    yield collector.take(sentence_starts)


def _refuse_errors(parser: Any, name: str, is_html: bool) -> None:
    """The parser goes on after some errors, and drops text. Sloppy HTML is no error."""
    log = parser.feed_error_log
    for error in log.filter_from_fatals() if is_html else log.filter_from_errors():
        if "ENCODING" in error.type_name or "UTF-8" in error.message:
            advice = "name the encoding with --encoding, such as cp1251"
        elif "ENTITY" in error.type_name:
            advice = "outside entities are not read; for those of HTML use --from html"
        else:
            advice = "XML must be well-formed; --from html forgives more"
        raise InputError(f"{name}:{error.line}: {error.message.strip()}; {advice}")


@dataclass(slots=True)
class _Open:
    """An element whose end has not come yet."""

    element: Element
    key: str
    is_block: bool
    is_guess: bool
    """Whether it counts as a block only because no text stood before it."""
    has_text: bool


class _Collector:
    """The parser's target, which gathers the text between block tags into passages."""

    def __init__(self, name: str, is_html: bool) -> None:
        self.name, self.is_html = name, is_html
        self.line = 1
        self._hidden = elements.HIDDEN_IN_HTML if is_html else elements.HIDDEN_IN_XML
        self._hidden_depth = 0
        self._open: list[_Open] = []
        self._blocks: tuple[Element, ...] = ()
        self._blocks_before: tuple[Element, ...] = ()
        self._inline: tuple[Element, ...] = ()
        self._passages: list[Passage] = []
        self._tag_line = 1
        # The paragraph that is being gathered:
        self._parts: list[str] = []
        self._length, self._first_line, self._is_fresh = 0, 1, True
        self._changes: list[tuple[int, tuple[Element, ...]]] = []
        self._is_ending = False
        """A guessed block has ended. If text comes next, it was inline after all."""
        self._joins = False
        """A line break has come inside a word, so the spaces after it do not count."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._tag_line = self.line
        name = tag.rpartition("}")[2]
        key = name.lower()
        if self._hidden_depth or self._is_hidden(key):
            self._hidden_depth += 1
            return
        if len(self._open) == MAX_DEPTH:
            raise InputError(f"{self.name}:{self.line}: elements nest over {MAX_DEPTH:,} deep")
        if self._is_ending:
            self._end_block()
        element, is_block = Element(name, dict(attributes)), self._is_block(key)
        is_guess = is_block and not self.is_html and key not in elements.XML_BLOCKS
        has_text = not is_block or key in elements.XML_PARAGRAPHS
        self._open.append(_Open(element, key, is_block, is_guess, has_text))
        if is_block:
            self._end_paragraph()
            self._blocks += (element,)
        else:
            self._inline += (element,)
            if key in elements.LINE_BREAKS:
                self._break_line(key, attributes.get("break") == "no")

    def end(self, _: str) -> None:
        self._tag_line = self.line
        if self._hidden_depth:
            self._hidden_depth -= 1
            return
        if self._is_ending:
            self._end_block()
        ended = self._open.pop()
        if not ended.is_block:
            self._inline = self._inline[:-1]
        elif ended.is_guess and self._open:
            self._is_ending = True
        else:
            self._end_block()

    def data(self, text: str) -> None:
        if self._hidden_depth or not self._open or self._open[-1].key == "choice":
            return
        is_blank = text.isspace()
        if is_blank and not self._parts:
            self._tag_line += text.count("\n")
            return
        if not is_blank:
            self._open[-1].has_text = True
            if self._is_ending:
                self._make_inline()
            if not self._parts:
                self._first_line = self._tag_line + text.count("\n", 0, -len(text.lstrip()))
        text = self._spaced(text)
        if not self._parts or self._joins or (self._parts[-1][-1] in " \n" and text[:1] == " "):
            text = text.lstrip(" \n")
        if text:
            self._joins = False
            self._add(text)

    def close(self) -> None:
        """An empty passage outside all blocks shows a writer where they end."""
        self._end_paragraph()
        self._blocks = ()
        self._add_passage("", goes_on=False)

    def take(self, sentence_starts: SentenceStarts) -> list[Passage]:
        """The finished passages, and the start of a paragraph that has grown too long."""
        text = "".join(self._parts)
        if end := safe_end(text, sentence_starts, f"{self.name}:{self.line}"):
            self._add_passage(text[:end], goes_on=True)
            last = bisect.bisect(self._changes, end, key=lambda change: change[0]) - 1
            self._changes = [(max(at - end, 0), tags) for at, tags in self._changes[last:]]
            self._parts = [text[end:]] if text[end:] else []
            self._length -= end
        passages, self._passages = self._passages, []
        return passages

    def _is_hidden(self, key: str) -> bool:
        in_choice = bool(self._open) and self._open[-1].key == "choice"
        return key in self._hidden or (in_choice and key in elements.PASSED_OVER_IN_CHOICE)

    def _is_block(self, key: str) -> bool:
        if self.is_html:
            return key in elements.HTML_BLOCKS
        if key in elements.XML_BLOCKS or not self._open:
            return True
        return key not in elements.XML_INLINE and not self._open[-1].has_text

    def _spaced(self, text: str) -> str:
        """One space for each run of them. Line breaks stay where they may carry the layout."""
        block = self._blocks[-1].name.lower() if self._blocks else ""
        if block == "pre" or not (self.is_html or block in elements.XML_BLOCKS):
            return _AROUND_LINE_BREAK.sub("\n", _SPACES_IN_LINE.sub(" ", text))
        return _SPACES.sub(" ", text)

    def _break_line(self, key: str, is_inside_word: bool) -> None:
        while self._parts and self._parts[-1][-1] in (" \n" if is_inside_word else " "):
            if shorter := self._parts.pop()[:-1]:
                self._parts.append(shorter)
            self._length -= 1
        self._joins = is_inside_word
        if self._parts and not is_inside_word:
            self._add("\n" if key == "br" else " ")  # TEI's only say where the print was wrapped

    def _add(self, text: str) -> None:
        if not self._changes or self._changes[-1][1] != self._inline:
            self._changes.append((self._length, self._inline))
        self._parts.append(text)
        self._length += len(text)

    def _make_inline(self) -> None:
        self._changes = [(at, (self._blocks[-1], *tags)) for at, tags in self._changes]
        self._blocks, self._is_ending = self._blocks[:-1], False

    def _end_block(self) -> None:
        self._end_paragraph()
        self._blocks, self._is_ending = self._blocks[:-1], False

    def _end_paragraph(self) -> None:
        if self._parts or not self._is_fresh:
            self._add_passage("".join(self._parts).rstrip() + "\n", goes_on=False)
            self._parts, self._length, self._changes = [], 0, []

    def _add_passage(self, text: str, goes_on: bool) -> None:
        structure = Structure(self._blocks_before, self._blocks, self._changes)
        self._passages.append(
            Passage(text, self._first_line, self._is_fresh, goes_on, structure=structure)
        )
        self._is_fresh, self._blocks_before = not goes_on, self._blocks
