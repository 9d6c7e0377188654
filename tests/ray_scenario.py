"""Tag Parquet on a local Ray cluster, killing a worker midway. Only `test_ray.py` starts it."""

import os
import signal
import socket
import sys
from pathlib import Path

ROWS = 30_000


def main(folder):
    # Ray asks cloud metadata addresses at start-up, so it must have nowhere to send to.
    assert [name for _, name in socket.if_nameindex()] == ["lo"]

    import pyarrow as pa
    import pyarrow.parquet as pq
    import ray

    import kuzdra
    from kuzdra.integrations.ray import tag_dataset

    class Mortal(kuzdra.Tagger):
        def __reduce__(self):
            return Mortal, (self.source,)

        def pipe(self, texts):
            texts = list(texts)
            if "Дома 20000." in texts and not (folder / "killed").exists():
                (folder / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().pipe(texts)

    texts = [None, "", *(f"Дома {number}." for number in range(2, ROWS))]
    pq.write_table(pa.table({"id": range(ROWS), "text": texts}), folder / "in.parquet")
    ray.init(num_cpus=4, include_dashboard=False, object_store_memory=200_000_000)
    dataset = ray.data.read_parquet(str(folder / "in.parquet"), override_num_blocks=10)
    tagger = Mortal(kuzdra.load("ru").source)
    tag_dataset(dataset, tagger, workers=2).write_parquet(str(folder / "out"))

    (folder / "in.jsonl").write_text('{"body": "Реки"}\n{"body": null}\n', encoding="utf-8")
    lines = ray.data.read_json(str(folder / "in.jsonl"), lines=True)
    tag_dataset(lines, "ru", "body", workers=1).write_parquet(str(folder / "from-json"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
