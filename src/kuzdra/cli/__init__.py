"""The `kuzdra` command. It uses the public API, and turns its errors into one line each."""

import io
import signal
import sys
from typing import Annotated

import typer

import kuzdra
from kuzdra.cli import models, serve, tag, train, words
from kuzdra.formats.writers import printable

_INTERRUPTED = 130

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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that partial files are removed
    try:
        app(prog_name="kuzdra")
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            print("kuzdra: interrupted", file=sys.stderr)
        raise
    except kuzdra.KuzdraError as error:
        sys.exit(f"kuzdra: {printable(str(error))}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"kuzdra: {printable(place)}{error.strerror or error}")
