"""Refuse CoNLL-U, JSON Lines, HTML or XML that is given as plain text.

A fixed length of the start is judged, so the verdict does not depend on how fast it arrives.
"""

import itertools
import re
from collections.abc import Iterator

from kuzdra.errors import InputError
from kuzdra.formats.conllu import sample_forms
from kuzdra.formats.files import BYTE_ORDER_MARK

_SAMPLE_CHARACTERS = 16_000

_JSON_LINE = re.compile(r'\s*\{\s*"[^\n]*":[^\n]*\}[^\S\n]*(?:\n\s*(?:\{|$)|$)')
_HTML_START = re.compile(r"\s*(?:<[?!][^>]*+>\s*)*?<(?:!doctype\s+)?html[\s>]", re.IGNORECASE)
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE)\s")
_TAG = re.compile(r"<(?:!--.*?--|(/?)([^\W\d][\w:.-]*+)[^<>]*?(/?))>", re.DOTALL)
_HTML_TAGS = re.compile(r"<(?:div|p|h[1-6]|ul|table|body|article|section|head)[\s>]", re.IGNORECASE)
_TAGS_IN_LONG_MARKUP = 4


def with_format_checked(chunks: Iterator[str], name: str) -> Iterator[str]:
    """The chunks of plain text, unless their start shows another format."""
    start = ""
    for chunk in chunks:
        start += chunk
        if len(start) > _SAMPLE_CHARACTERS:
            _refuse_other_format(start[:_SAMPLE_CHARACTERS], name, is_whole=False)
            yield from itertools.chain([chunk], chunks)
            return
        yield chunk
    _refuse_other_format(start, name, is_whole=True)


def _refuse_other_format(start: str, name: str, is_whole: bool) -> None:
    start = start.removeprefix(BYTE_ORDER_MARK)
    if start.lstrip().startswith(("#", "1\t", "1-")) and sample_forms(start):
        kind, option = "CoNLL-U", "conllu"
    elif _JSON_LINE.match(start) or (start.startswith('{"') and not is_whole and "\n" not in start):
        kind, option = "JSON Lines", "jsonl --field NAME"
    elif _HTML_START.match(start):
        kind, option = "HTML", "html"
    elif _XML_START.match(start):
        kind, option = "XML", "xml"
    elif _is_all_inside_tags(start, is_whole):
        kind, option = ("HTML", "html") if _HTML_TAGS.match(start.lstrip()) else ("XML", "xml")
    else:
        return
    raise InputError(f"{name} is {kind} and not plain text: add --from {option}, or --any-text")


def _is_all_inside_tags(start: str, is_whole: bool) -> bool:
    """Markup has no text outside its elements, and prose with stray tags in it has."""
    depth = position = count = 0
    for tag in _TAG.finditer(start):
        if depth <= 0 and start[position : tag.start()].strip():
            return False
        is_end, name, is_empty = tag.groups()
        if name and not is_empty and name.lower() not in ("br", "hr", "img"):
            depth, count = depth + (-1 if is_end else 1), count + 1
        position = tag.end()
    if is_whole:
        return count > 1 and not start[position:].strip()
    return count >= _TAGS_IN_LONG_MARKUP and depth >= 0 and position > len(start) / 2
