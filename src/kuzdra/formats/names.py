"""The formats that `--from` and `--to` name, and the suffixes of their files."""

import enum


class InputFormat(enum.StrEnum):
    """What a file holds."""

    TEXT = "text"
    LINES = "lines"
    CONLLU = "conllu"
    CSV = "csv"
    JSONL = "jsonl"
    HTML = "html"
    XML = "xml"

    @property
    def has_records(self) -> bool:
        return self in (InputFormat.CSV, InputFormat.JSONL)

    @property
    def is_markup(self) -> bool:
        return self in (InputFormat.HTML, InputFormat.XML)


class OutputFormat(enum.StrEnum):
    """What is written of the tagged text."""

    CONLLU = "conllu"
    JSONL = "jsonl"
    LEMMAS = "lemmas"
    TABLE = "table"
    CSV = "csv"
    VERTICAL = "vertical"
    SPELLING = "spelling"
    GROUPS = "groups"


INPUT_SUFFIXES = {
    InputFormat.TEXT: (".txt", ".text", ".md"),
    InputFormat.LINES: (".txt", ".text", ".md"),
    InputFormat.CONLLU: (".conllu", ".conll"),
    InputFormat.CSV: (".csv", ".tsv"),
    InputFormat.JSONL: (".jsonl", ".ndjson", ".json"),
    InputFormat.HTML: (".html", ".htm", ".xhtml"),
    InputFormat.XML: (".xml", ".tei", ".fb2"),
}
"""The files that a folder stands for."""

_OUTPUT_SUFFIXES = {
    OutputFormat.CONLLU: ".conllu",
    OutputFormat.JSONL: ".jsonl",
    OutputFormat.LEMMAS: ".lemmas.txt",
    OutputFormat.TABLE: ".table.txt",
    OutputFormat.CSV: ".csv",
    OutputFormat.VERTICAL: ".vert",
    OutputFormat.SPELLING: ".spelling.txt",
    OutputFormat.GROUPS: ".groups.jsonl",
}


def output_suffix(input_format: InputFormat, output_format: OutputFormat) -> str:
    """The suffix of an output in a folder. Records that only gain a field keep their format."""
    if input_format.has_records and output_format in (OutputFormat.LEMMAS, OutputFormat.SPELLING):
        return f".{output_format}.{input_format}"
    return _OUTPUT_SUFFIXES[output_format]
