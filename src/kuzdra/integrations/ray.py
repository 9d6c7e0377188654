"""Tag a text column of a Ray Dataset. Ray does the scheduling and the retries."""

import itertools
from collections.abc import Iterable
from typing import Any

import kuzdra
from kuzdra.errors import InputError, needs_extra
from kuzdra.formats.files import PathLike

with needs_extra("ray"):
    import pyarrow as pa
    import ray.data

_TYPES = {
    "tokens": pa.string(),
    "start": pa.int64(),
    "end": pa.int64(),
    "sentence": pa.int32(),
    "lemma": pa.string(),
    "upos": pa.string(),
    "feats": pa.string(),
    "confidence": pa.float32(),
}


def tag_dataset(
    dataset: ray.data.Dataset,
    model: "PathLike | kuzdra.Tagger",
    column: str = "text",
    *,
    workers: int | None = None,
    prefix: str = "",
    careful: bool = False,
) -> ray.data.Dataset:
    """Add list columns with an item per token: null for a null text, and empty for an empty one.

    The model travels to each worker once, so its file need only be on this machine. Without
    `workers`, Ray starts as many as the cluster has room for.
    """
    tagger = model if isinstance(model, kuzdra.Tagger) else kuzdra.load(model, careful=careful)
    return dataset.map_batches(
        _Worker,
        fn_constructor_args=(tagger, column, prefix),
        batch_format="pyarrow",
        batch_size=2048,
        compute=ray.data.ActorPoolStrategy(size=workers),
        num_cpus=1,
    )


class _Worker:
    def __init__(self, tagger: "kuzdra.Tagger", column: str, prefix: str) -> None:
        self.tagger, self.column, self.prefix = tagger, column, prefix

    def __call__(self, table: pa.Table) -> pa.Table:
        if self.column not in table.column_names:
            raise InputError(f"no column {self.column!r} among {', '.join(table.column_names)}")
        if taken := {self.prefix + name for name in _TYPES} & set(table.column_names):
            raise InputError(f"the dataset already has {', '.join(sorted(taken))}: give a prefix")
        texts = table[self.column].to_pylist()
        docs = list(self.tagger.pipe("" if text is None else text for text in texts))
        offsets = pa.array([0, *itertools.accumulate(map(len, docs))], pa.int32())
        nulls = pa.array([text is None for text in texts], pa.bool_())
        columns = [_columns(doc) for doc in docs]
        for index, (name, kind) in enumerate(_TYPES.items()):
            values = pa.array([value for each in columns for value in each[index]], kind)
            lists = pa.ListArray.from_arrays(offsets, values, mask=nulls)
            table = table.append_column(self.prefix + name, lists)
        return table


def _columns(doc: "kuzdra.Doc") -> tuple[Iterable[Any], ...]:
    sentences = [number for number, each in enumerate(doc.sentences) for _ in range(len(each))]
    upos, feats = zip(*doc.tags, strict=True) if doc else ((), ())
    return doc.forms, doc.starts, doc.ends, sentences, doc.lemmas, upos, feats, doc.confidences
