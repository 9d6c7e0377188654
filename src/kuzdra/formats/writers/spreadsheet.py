"""Write CSV with a row per token and a column per feature, which a spreadsheet opens as it is."""

import functools
import itertools
from collections.abc import Callable, Iterable
from typing import Any

from kuzdra.doc import Doc
from kuzdra.formats.files import BYTE_ORDER_MARK, display_name
from kuzdra.formats.passages import Passage, Portion
from kuzdra.formats.writers.base import Piece, Writer, sentence_lines
from kuzdra.formats.writers.fields import cell, to_json
from kuzdra.tags import Tag


class CsvWriter(Writer):
    """A record's other fields are repeated at the end of each of its tokens' rows."""

    def head(self, portion: Portion) -> str:
        if self.input_format.has_records and not portion.header:
            return ""
        own = ["file", "line", "sentence", "token", "form", "lemma", "upos", *self._features]
        own += ["feats", "confidence"] if self.confidence else ["feats"]
        others = (f"record.{name}" if name in own else name for name in _other_fields(portion))
        # Without the mark, Excel does not take the file for UTF-8.
        return BYTE_ORDER_MARK + ",".join(map(cell, [*own, *others])) + "\n"

    def write(self, portion: Portion, passage: Passage, doc: Doc) -> Iterable[Piece]:
        file, fields = cell(display_name(portion.file)), passage.record and passage.record.fields
        others = "".join(
            "," + cell(_as_text((fields or {}).get(name))) for name in _other_fields(portion)
        )
        tags = list(map(_tag_cells(self._features), doc.tags))
        if self.confidence:
            tags = [f"{tag},{share:.3f}" for tag, share in zip(tags, doc.confidences, strict=True)]
        rows = zip(map(cell, doc.forms), map(cell, doc.lemmas), tags, strict=True)
        bounds = itertools.pairwise(doc.sentence_starts)
        for (first, stop), line in zip(bounds, sentence_lines(passage, doc), strict=True):
            if first == stop:
                continue
            # The sentence's number follows the source, so each part ends with the next row's.
            source = f"{file},{line},"
            parts = [
                f",{number},{form},{lemma},{tag}{others}\n{source}"
                for number, (form, lemma, tag) in zip(
                    range(1, stop - first + 1), rows, strict=False
                )
            ]
            parts[-1] = parts[-1].removesuffix(source)
            yield [source, *parts]
        if passage.record and not doc.forms:
            blanks = "," * (len(self._features) + (7 if self.confidence else 6))
            yield f"{file},{passage.line}{blanks}{others}\n"

    @functools.cached_property
    def _features(self) -> tuple[str, ...]:
        names = {name for tag in self.tagger.tags for name in tag.features}
        return tuple(sorted(names, key=str.lower))


def _other_fields(portion: Portion) -> list[str]:
    header = portion.header
    return [name for name in header.names if name != header.field] if header else []


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else to_json(value)


@functools.cache
def _tag_cells(features: tuple[str, ...]) -> Callable[[Tag], str]:
    """Spells a tag out under these columns, and remembers it."""

    @functools.cache
    def cells(tag: Tag) -> str:
        values = (tag.features.get(name, "") for name in features)
        return ",".join(map(cell, [tag.upos, *values, tag.feats if tag.features else ""]))

    return cells
