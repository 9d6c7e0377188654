"""Tell the user how training goes, on standard error."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import rich.console
import rich.progress

T = TypeVar("T")


class Reporter:
    def __init__(self, quiet: bool = False) -> None:
        self._console = rich.console.Console(stderr=True, quiet=quiet, soft_wrap=True)

    def say(self, message: str) -> None:
        self._console.print(message, markup=False, highlight=False)

    def track(self, steps: Sequence[T], label: str) -> Iterable[T]:
        if not self._console.is_terminal:
            return steps
        return rich.progress.track(steps, label, console=self._console, transient=True)
