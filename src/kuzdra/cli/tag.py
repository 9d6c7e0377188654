"""`kuzdra tag`: its options, and what it tells the user on standard error."""

import contextlib
import gc
import os
from collections.abc import Iterator
from typing import Annotated

import typer

import kuzdra
from kuzdra.cli.options import AnyText, Careful, Dictionary, DictionaryEncoding, ModelName, Tagset
from kuzdra.formats.destinations import Destinations
from kuzdra.formats.files import STANDARD_STREAM
from kuzdra.formats.folders import find_inputs
from kuzdra.formats.names import INPUT_SUFFIXES, InputFormat, OutputFormat, output_suffix
from kuzdra.formats.terminal import printable
from kuzdra.formats.writers.base import Output

_MOST_NAMED = 10
_OBJECTS_PER_COLLECTION = 100_000


def tag(
    model: ModelName,
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="Files or folders; standard input if none."),
    ] = None,
    input_format: Annotated[
        InputFormat,
        typer.Option("--from", metavar="FORMAT", help=f"One of {', '.join(InputFormat)}."),
    ] = InputFormat.TEXT,
    field: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The column or key that holds the text; else 'text'."),
    ] = None,
    output_format: Annotated[
        OutputFormat,
        typer.Option("--to", metavar="FORMAT", help=f"One of {', '.join(OutputFormat)}."),
    ] = OutputFormat.CONLLU,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", help="A file, or a folder/ for one output per input."),
    ] = None,
    tagset: Tagset = None,
    dictionary: Dictionary = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of the input, if it is not UTF-8.")
    ] = None,
    dictionary_encoding: DictionaryEncoding = "utf-8",
    careful: Careful = False,
    any_text: AnyText = False,
    confidence: Annotated[
        bool, typer.Option("--confidence", help="Add each tag's probability.")
    ] = False,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="The number of processes.")] = 1,
) -> None:
    """Give each word its part of speech, features and lemma.

    \b
    echo "Мост собран из стали." | kuzdra tag -m ru --to table
    kuzdra tag reviews.csv -m ru --from csv --field review --to lemmas -o lemmas.csv
    kuzdra tag corpus/ -m en -o tagged/ --jobs 4
    """
    from kuzdra.formats.streaming import Converter

    if field is not None and not input_format.has_records:
        raise typer.BadParameter("it needs --from csv or --from jsonl", param_hint="--field")
    inputs, skipped = find_inputs(files or [STANDARD_STREAM], INPUT_SUFFIXES[input_format], output)
    suffix = output_suffix(input_format, output_format)
    destinations = Destinations(output, inputs, suffix, kept=[model, dictionary])
    tagger = kuzdra.load(
        model, tagset=tagset, dictionary=dictionary, encoding=dictionary_encoding, careful=careful
    )
    converter = Converter(
        tagger,
        input_format,
        output_format,
        encoding=encoding,
        field="text" if field is None else field,
        confidence=confidence,
        any_text=any_text,
        has_many_files=len(inputs) > 1,
    )
    # Collections would otherwise walk the model and each portion's rows, again and again.
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    if skipped:
        more = f" and {len(skipped) - _MOST_NAMED:,} more" if len(skipped) > _MOST_NAMED else ""
        _tell(f"skipped {', '.join(skipped[:_MOST_NAMED])}{more}; name a file to have it read")
    with contextlib.ExitStack() as stack:
        outputs = stack.enter_context(contextlib.closing(converter.outputs(list(inputs), jobs)))
        if os.isatty(2) and (output or not os.isatty(1)):
            from kuzdra.cli.progress import with_progress

            outputs = stack.enter_context(contextlib.closing(with_progress(outputs, list(inputs))))
        try:
            destinations.write(_with_warnings(outputs), converter.writer)
        except BrokenPipeError:  # as after `| head`; the flush at exit must not fail too
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _with_warnings(outputs: Iterator[Output]) -> Iterator[Output]:
    """Only the start of a file is judged."""
    file = None
    for output in outputs:
        if output.warning and output.file != file:
            _tell(f"warning: {output.warning}")
        file = output.file
        yield output


def _tell(message: str) -> None:
    typer.echo(f"kuzdra: {printable(message)}", err=True)
