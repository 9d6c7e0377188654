"""Bring the sections of an older model file to the current format, as they are read.

Each step turns one format into the next, on plain JSON tables. It must keep what the model means,
and `tests/test_stored_data.py` holds it to that. The file itself is never changed.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from kuzdra.model.schema.lemmas import CueTable

Table = dict[str, Any]


def upgraded(name: str, section: Any, version: int) -> Any:
    """The section `name` of a file in format `version`, as the current format has it."""
    kind = name.rstrip("0123456789")
    for step in _STEPS[version - 1 :]:
        if kind in step:
            section = step[kind](section)
    return section


def _model_from_1(model: Table) -> Table:
    # Format 1 had no languages: whatever used the OpenCorpora dictionary was Russian.
    is_russian = model["lexicon"].get("dictionary_version")
    return model | {
        "language": "ru" if is_russian else "",
        "alphabet": model["normalizer"],
        "features": model["featurizer"],
        "uses_lexicon": model["steered"],
        "usual_forms": _nested(model["usual_forms"], depth=2),
    }


def _tagset_from_1(tagset: Table) -> Table:
    rules = tagset["lemmas"]
    departures: Table = {}
    for key, lemma in rules["forms"].items():
        # The key is a word and a part of speech or, if a tab ends it, a word and a whole tag.
        word, tag, *is_whole = key.split("\t")
        upos, _, feats = tag.partition(" ")
        departures.setdefault(word, []).append([upos, (feats or "_") if is_whole else None, lemma])
    known: Table = {}
    for entry in rules["known"]:
        lemma, upos = entry.split("\t")
        known.setdefault(upos, []).append(lemma)
    edits = {key: [edit.split("\t") for edit in row] for key, row in rules["edits"].items()}
    lemmas = {
        "departures": departures,
        "headforms": _nested(rules["headforms"], depth=2),
        "edits": _nested(edits, depth=2),
        "known": known,
        "casing": _nested(rules["casing"], depth=2),
        "cased": _nested(rules["cased"], depth=3),
        "cues": asdict(CueTable.of(rules["company"], window=3, letters=0)),
    }
    return tagset | {"fit": tagset["closeness"], "permitted": tagset["licensed"], "lemmas": lemmas}


def _nested(flat: Table, depth: int) -> Table:
    """From keys of `depth` fields joined by tabs, tables within tables."""
    nested: Table = {}
    for key, value in flat.items():
        *outer, last = key.split("\t", depth - 1)
        table = nested
        for part in outer:
            table = table.setdefault(part, {})
        table[last] = value
    return nested


_STEPS: list[dict[str, Callable[[Table], Table]]] = [
    {"model": _model_from_1, "tagset": _tagset_from_1},
]
FORMAT_VERSION = len(_STEPS) + 1
