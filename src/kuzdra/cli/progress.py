"""A progress bar for `kuzdra tag`, shown only once the input has proved long."""

import os
import time
from collections.abc import Generator, Iterator

from kuzdra.formats.files import OPENERS
from kuzdra.formats.writers.base import Output

_PATIENCE_SECONDS = 1.0


def with_progress(outputs: Iterator[Output], files: list[str]) -> Generator[Output, None, None]:
    started, done = time.monotonic(), 0
    for output in outputs:
        yield output
        done += output.input_bytes
        if time.monotonic() - started > _PATIENCE_SECONDS and done > 100_000:
            break
    else:
        return
    from rich import console, progress

    plain = all(os.path.isfile(name) and not name.endswith(tuple(OPENERS)) for name in files)
    columns = progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn()
    terminal = console.Console(stderr=True)
    with progress.Progress(
        *columns, console=terminal, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=sum(map(os.path.getsize, files)) if plain else None)
        bar.advance(task, done)
        for output in outputs:
            yield output
            bar.advance(task, output.input_bytes)
