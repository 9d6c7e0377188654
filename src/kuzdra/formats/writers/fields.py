"""Write a record back with one more field, and make text safe in JSON and in a spreadsheet."""

import json
import re

from kuzdra.errors import InputError
from kuzdra.formats.files import display_name
from kuzdra.formats.passages import Passage, Portion
from kuzdra.formats.tables import quoted

_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_FORMULA_SIGNS = tuple("=+-@\t\r＝＋－＠")
_HARMLESS = re.compile(r"[-+@]|-[0-9]+(?:[.,][0-9]+)?")

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def json_line(text: str) -> str:
    """With escapes for the characters that some readers take for line ends."""
    return _UNSAFE_IN_JSON.sub(lambda match: json.dumps(match[0])[1:-1], text) + "\n"


def cell(text: str) -> str:
    """The text as CSV, after an apostrophe if a spreadsheet would take it for a formula."""
    if text.isalnum():
        return text
    if text.lstrip(" ").startswith(_FORMULA_SIGNS) and not _HARMLESS.fullmatch(text):
        text = "'" + text
    return quoted(text)


def as_json_with(portion: Portion, passage: Passage, name: str, value: str) -> str:
    """The passage's record as a JSON object, with a new field whose `value` is JSON already."""
    assert portion.header is not None
    assert passage.record is not None
    fields, written = passage.record
    if name in fields:
        raise _taken(f"{display_name(portion.file)}:{passage.line}", name)
    if portion.header.delimiter:
        written = to_json(fields)
    return f'{written[:-1]}{"," if fields else ""}"{name}":{value}}}'


def table_head_with(portion: Portion, name: str) -> str:
    """The header of a table with one more column; nothing for other input."""
    header = portion.header
    if header is None or not header.delimiter:
        return ""
    if name in header.names:
        raise _taken(display_name(portion.file), name)
    return header.written + header.delimiter + name + header.line_end


def record_with(portion: Portion, passage: Passage, name: str, text: str) -> str:
    """The passage's record in the format that it came in, with a new field."""
    header = portion.header
    if header and header.delimiter and passage.record:
        return passage.record.written + header.delimiter + cell(text) + header.line_end
    return json_line(as_json_with(portion, passage, name, to_json(text)))


def _taken(place: str, name: str) -> InputError:
    return InputError(f"{place}: there is a field {name!r} already, which would be lost: rename it")
