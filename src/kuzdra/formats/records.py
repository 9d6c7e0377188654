"""Read the text in one field of JSON Lines, and keep each record to write it back."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kuzdra.errors import InputError
from kuzdra.formats.files import display_name, split_lines
from kuzdra.formats.passages import Header, Passage, Portion, Record

_PATIENCE_RECORDS = 100
"""So many records may lack the field before it counts as mistyped."""
_SHOWN_NAMES = 40


def find_field(wanted: str, names: Sequence[str]) -> str | None:
    """The name itself or, failing that, the only one that differs just in case or spaces."""
    if wanted in names:
        return wanted
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    return alike[0] if len(alike) == 1 else None


def missing_field(name: str, wanted: str, names: Iterable[str]) -> InputError:
    shown = [repr(each[:60]) for each in names]
    listed = ", ".join(shown[:_SHOWN_NAMES]) + (", …" if len(shown) > _SHOWN_NAMES else "")
    return InputError(
        f"{name} has no field {wanted!r}: name the text's with --field. It has {listed or 'none'}"
    )


def read_records(chunks: Iterable[str], file: str, wanted: str) -> Iterator[Portion]:
    """The records that each chunk completes. One without the field has an empty text."""
    name, number, count = display_name(file), 0, 0
    header, field = None, None
    seen: dict[str, Any] = {}
    for lines in split_lines(chunks, name):
        passages = []
        for line in lines:
            number += 1
            if not (written := line.strip().lstrip("\ufeff")):  # a mark is left by joining files
                continue
            fields = _parse(written, f"{name}:{number}")
            if field is None:
                field, seen, count = find_field(wanted, list(fields)), seen | fields, count + 1
                if field is None and count == _PATIENCE_RECORDS:
                    raise missing_field(name, wanted, seen)
                header = header or Header(list(fields), field or wanted)
            text = _as_text(fields.get(field or wanted), f"{name}:{number}")
            passages.append(Passage(text, number, record=Record(fields, written)))
        yield Portion(file, passages, header)
    if count and field is None:
        raise missing_field(name, wanted, seen)


def _parse(line: str, place: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except json.JSONDecodeError as error:
        problem = f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
    except (ValueError, RecursionError):
        problem = "a value is too long or too deep"
    else:
        if isinstance(fields, dict):
            return fields
        problem = "this line holds another kind of value"
    if line.startswith("["):
        problem = "this is an array, which `jq -c '.[]'` turns into lines"
    raise InputError(f"{place}: JSON Lines has one whole object in each line; {problem}")


def _as_text(value: Any, place: str) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, list | dict):
        raise InputError(f"{place}: the field holds an array or an object, and not a text")
    return json.dumps(value)
