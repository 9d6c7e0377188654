"""The output formats. `base.py` says what a writer is."""

from kuzdra.formats.names import OutputFormat
from kuzdra.formats.writers.base import Writer
from kuzdra.formats.writers.conllu import ConlluWriter
from kuzdra.formats.writers.jsonl import GroupsWriter, JsonlWriter
from kuzdra.formats.writers.plain import LemmasWriter, SpellingWriter, TableWriter
from kuzdra.formats.writers.spreadsheet import CsvWriter
from kuzdra.formats.writers.vertical import VerticalWriter

WRITERS: dict[OutputFormat, type[Writer]] = {
    OutputFormat.CONLLU: ConlluWriter,
    OutputFormat.JSONL: JsonlWriter,
    OutputFormat.LEMMAS: LemmasWriter,
    OutputFormat.TABLE: TableWriter,
    OutputFormat.CSV: CsvWriter,
    OutputFormat.VERTICAL: VerticalWriter,
    OutputFormat.SPELLING: SpellingWriter,
    OutputFormat.GROUPS: GroupsWriter,
}
