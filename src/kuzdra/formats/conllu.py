"""Read CoNLL-U so that whatever is not predicted can be written back unchanged."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kuzdra.errors import InputError

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
MAX_SENTENCE_LINES = 1_000_000

_RANGE_OR_EMPTY_NODE = re.compile(r"[0-9]{1,9}[-.][0-9]{1,9}")
_WORD_LINE = re.compile(r"^[0-9]++\t([^\t\n]*+)(?:\t[^\t\n]*+){8}$", re.MULTILINE)


@dataclass(slots=True)
class Block:
    """One sentence: each line split at its tabs, in order. `words` are the same lists."""

    first_line: int
    rows: list[list[str]] = field(default_factory=list)
    words: list[list[str]] = field(default_factory=list)

    def has_comment(self, *beginnings: str) -> bool:
        return any(row[ID].startswith(beginnings) for row in self.rows)

    def tokens(self) -> Iterator[tuple[str, list[list[str]], bool]]:
        """Each written token, the words that it holds, and whether a space follows it."""
        covered = 0
        for row in self.rows:
            first, dash, last = row[ID].partition("-")
            if not first.isdecimal() or int(first) <= covered:
                continue
            covered = int(last if dash else first)
            yield row[FORM], self.words[int(first) - 1 : covered], "SpaceAfter=No" not in row[MISC]

    def __str__(self) -> str:
        return "\n".join(map("\t".join, self.rows)) + "\n\n"


def sample_forms(text: str) -> list[str]:
    """The forms on whichever of the text's lines are CoNLL-U."""
    return _WORD_LINE.findall(text)


def read_blocks(lines: Iterable[str], name: str) -> Iterator[Block]:
    block = Block(1)
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            # Comments that a blank line parts from their sentence still belong to it.
            if block.words:
                yield block
                block = Block(number + 1)
            elif not block.rows:
                block.first_line = number + 1
            continue
        if line[0] == "\ufeff":  # left in the middle by joining files
            line = line[1:]
        if len(block.rows) >= MAX_SENTENCE_LINES:
            raise InputError(f"{name}:{number}: a sentence has over {MAX_SENTENCE_LINES:,} lines")
        if line.startswith("#"):
            block.rows.append([line])
            continue
        row = line.split("\t")
        if len(row) != 10:
            raise InputError(
                f"{name}:{number}: a CoNLL-U line has 10 tab-separated columns, this has {len(row)}"
            )
        if row[ID] == str(len(block.words) + 1):
            block.words.append(row)
        elif not _RANGE_OR_EMPTY_NODE.fullmatch(row[ID]):
            raise InputError(
                f"{name}:{number}: expected word {len(block.words) + 1} or a blank line,"
                f" found {row[ID][:20]!r}"
            )
        block.rows.append(row)
    if block.rows:
        yield block
