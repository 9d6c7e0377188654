"""Which line breaks end a sentence, and which only wrap it."""

import itertools
import re
from collections.abc import Iterator

from kuzdra.text.known import PartsOfSpeech

WIDEST_WRAP = 140

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*+(?:\r\n|[\s\S]|\Z)")
_ITEM = re.compile(r"(?:[-–—•*·▪●◦>#]+|\d{1,3}[.)]|\w\))\s")
_FIRST_WORD = re.compile(r"[^\W_]+")
_FINISHED = re.compile(r"""[.!?…]["»”')\]]*(?:\s|$)""")
_LEADS_ON = {"ADP", "CCONJ"}

has_line_break = re.compile(r"[\n\r\v\f\x85\u2028\u2029]").search


def forced_breaks(text: str, parts_of_speech: PartsOfSpeech) -> Iterator[int]:
    """The offsets of the lines that start a sentence, whatever the punctuation before them."""
    written = _LINE.findall(text)
    lines = [line.strip() for line in written]
    for index, offset in enumerate(itertools.accumulate(map(len, written[:-1]))):
        indented = written[index + 1][:1] in (" ", "\t")
        if not _wraps(lines, index, indented, parts_of_speech):
            yield offset


def _wraps(lines: list[str], index: int, indented: bool, parts_of_speech: PartsOfSpeech) -> bool:
    line, following = lines[index], lines[index + 1]
    if not line or not following or line[0] == "#" or max(len(line), len(following)) > WIDEST_WRAP:
        return False
    # A line is full if the next word would hardly have fitted on it.
    nearby = lines[max(index - 1, 0) : index + 3]
    width = max(len(each) for each in nearby if len(each) <= WIDEST_WRAP)
    full = len(line) + 1 + len(following.split(maxsplit=1)[0]) > max(0.8 * width, 20)
    word = match[0] if (match := _FIRST_WORD.search(following)) else ""
    is_item = _ITEM.match(line) and line[0] not in "–—"  # those dashes open speech
    if _ITEM.match(following):
        is_dash = following[0] in "–—" and word.islower() and line[-1] not in ":;."
        return is_dash and full and not _ITEM.match(line)
    if is_item and not indented and not (full and len(line) > 50):
        return False

    finishes = any(map(_FINISHED.search, itertools.takewhile(bool, lines[index + 1 : index + 9])))
    shouts = line.isupper() and following.isupper()
    if word[:1].islower() or (shouts and full):
        return finishes or (full and len(line) > 50) or line[-1] == ","
    last = line.rsplit(maxsplit=1)[-1]
    leads_on = last.islower() and len(last) < 5 and _LEADS_ON.intersection(parts_of_speech(last))
    if line[-1] == "," or (leads_on and (full or len(last) < 3)):
        return True
    # Inside a sentence, only a name has a capital.
    classes = parts_of_speech(word)
    may_continue = not classes or "PROPN" in classes or word == "I" or word[0].isdigit()
    return full and finishes and may_continue and len(line) > 30 and not line.isupper()
