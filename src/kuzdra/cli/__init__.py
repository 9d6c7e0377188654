"""The `kuzdra` command. It uses the public API, and turns its errors into one line each."""

import io
import os
import signal
import sys
import time
from typing import Annotated

import typer

import kuzdra
from kuzdra.cli import models, serve, tag, train, words
from kuzdra.formats.terminal import printable

_INTERRUPTED = 130
_TIDYING_SECONDS = 5

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    tag.tag,
    words.analyze,
    words.inflect,
    words.agree,
    train.train,
    models.evaluate,
    models.info,
    serve.serve,
):
    app.command()(command)
app.command(hidden=True)(train.search)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"kuzdra {kuzdra.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Parts of speech, morphological features and lemmas, in context.

    \b
    echo "Глокая куздра штеко будланула бокра." | kuzdra tag -m ru
    """


class _Interruption:
    """Handles Ctrl-C and SIGTERM. More of them must not break into the tidying up."""

    def __init__(self) -> None:
        self.time: float | None = None

    def __call__(self, *_: object) -> None:
        if self.time is None or time.monotonic() - self.time > _TIDYING_SECONDS:
            self.time = time.monotonic()
            raise KeyboardInterrupt


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    interruption = _Interruption()
    signal.signal(signal.SIGTERM, interruption)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as it is for a script's background job
        signal.signal(signal.SIGINT, interruption)
    try:
        app(prog_name="kuzdra")
    except kuzdra.KuzdraError as error:
        sys.exit(f"kuzdra: {printable(str(error))}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"kuzdra: {printable(place)}{error.strerror or error}")
    finally:
        # Libraries turn an interruption into other errors. And a usual exit would wait for
        # whoever has stopped reading our output.
        if interruption.time is not None:
            typer.echo("kuzdra: interrupted", err=True)
            os._exit(_INTERRUPTED)
