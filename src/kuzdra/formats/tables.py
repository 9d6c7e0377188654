"""Read the text in one column of CSV, as spreadsheets save it, and keep each row to write it back.

The header is the first row that names the wanted column, and it shows the delimiter.
"""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator

from kuzdra.errors import InputError
from kuzdra.formats.files import BYTE_ORDER_MARK, MAX_LINE, display_name, split_lines
from kuzdra.formats.passages import PASSAGE_CHARACTERS, Header, Passage, Portion, Record
from kuzdra.formats.records import find_field, missing_field

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\uffff"
"""For a table of one column, whose commas a spreadsheet may leave unquoted."""
_HEADER_LINES = 20
"""The header may stand below a title, within so many lines."""
_PORTION_ROWS, _PORTION_CHARACTERS = 5000, 2_000_000

_needs_quotes = re.compile(r'[",;|\t\r\n]').search


def quoted(cell: str) -> str:
    """The cell as CSV writes it, whichever delimiter a spreadsheet assumes."""
    return '"' + cell.replace('"', '""') + '"' if _needs_quotes(cell) else cell


def read_table(chunks: Iterable[str], file: str, wanted: str) -> Iterator[Portion]:
    """`chunks` keep their byte order mark and their carriage returns."""
    name = display_name(file)
    csv.field_size_limit(MAX_LINE)
    lines = (line + "\n" for group in split_lines(chunks, name) for line in group)
    top = list(itertools.islice(lines, _HEADER_LINES))
    if not "".join(top).strip(BYTE_ORDER_MARK + " \r\n"):
        return
    header, height, is_padded = _find_header(top, name, wanted)
    rows = _rows(itertools.chain(top[height:], lines), name, height + 1, header, is_padded)
    passages, text_size, size = [], 0, 0
    for line, record in rows:
        passages.append(Passage(record.fields[header.field], line, record=record))
        text_size, size = text_size + len(passages[-1].text), size + len(record.written)
        is_full = text_size > PASSAGE_CHARACTERS or size > _PORTION_CHARACTERS
        if is_full or len(passages) == _PORTION_ROWS:
            yield Portion(file, passages, header)
            passages, text_size, size = [], 0, 0
    yield Portion(file, passages, header)


def _find_header(top: list[str], name: str, wanted: str) -> tuple[Header, int, bool]:
    """The header, the number of its last line, and whether a space follows each delimiter."""
    lines = [top[0].removeprefix(BYTE_ORDER_MARK), *top[1:]]
    widest: list[str] = []
    for first in range(len(lines)):
        names, delimiter, is_padded, height = _read_names(lines[first:], wanted)
        # A row of data may hold the wanted name too, but it is no fuller than the rows above it.
        is_fuller = _filled(names) > _filled(widest) and not any(map(str.isdigit, names))
        if first and not is_fuller:
            continue
        if field := find_field(wanted, names):
            written = "".join(top[: first + height])
            line_end = "\r\n" if written.endswith("\r\n") else "\n"
            header = Header(
                _distinct(names), field, written.removesuffix(line_end), delimiter, line_end
            )
            return header, first + height, is_padded
        widest = names
    raise missing_field(name, wanted, widest)


def _read_names(lines: list[str], wanted: str) -> tuple[list[str], str, bool, int]:
    """The first row, under the delimiter that shows the wanted name or else the most names."""
    readings = []
    for delimiter in _DELIMITERS:
        is_padded = lines[0].count(delimiter + " ") == lines[0].count(delimiter) > 0
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=is_padded)
        try:
            names = next(reader)
        except csv.Error:
            names = []
        readings.append((names, delimiter, is_padded, reader.line_num))
    return max(readings, key=lambda each: (bool(find_field(wanted, each[0])), len(each[0])))


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _distinct(names: list[str]) -> list[str]:
    """A repeated name gets its column's number, so that no cell is lost."""
    distinct: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        while name in distinct:
            name += f".{number}"
        distinct[name] = None
    return list(distinct)


def _rows(
    lines: Iterator[str], name: str, line: int, header: Header, is_padded: bool
) -> Iterator[tuple[int, Record]]:
    """Each row with a cell for every column, and the line in which it starts."""
    width, taken = len(header.names), []

    def noted() -> Iterator[str]:
        for each in lines:
            taken.append(each)
            yield each

    delimiter = header.delimiter if width > 1 else _NO_DELIMITER
    try:
        for cells in csv.reader(
            noted(), delimiter=delimiter, skipinitialspace=is_padded, strict=True
        ):
            written = "".join(taken).rstrip("\r\n")
            if any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{name}:{line}: the row has {len(cells)} cells and the header {width};"
                    f" a text with {delimiter!r} in it needs quotes"
                )
            if width == 1:
                text = cells[0] if cells else ""
                yield line, Record({header.field: text}, quoted(text))
            elif len(cells) > 1 or written.strip():
                if len(cells) > width:
                    written = written.rsplit(delimiter, len(cells) - width)[0]
                missing = width - len(cells)
                fields = dict(zip(header.names, cells + [""] * missing, strict=False))
                yield line, Record(fields, written + delimiter * missing)
            line += len(taken)
            taken.clear()
    except csv.Error as error:
        reason = str(error).partition(" - ")[0]  # the rest is advice to programmers
        raise InputError(
            f"{name}:{line}: the row is not valid CSV ({reason}); a cell with quotes or line"
            " breaks in it must be quoted, and its own quotes doubled"
        ) from None
