"""`kuzdra tag`."""

import contextlib
import enum
import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

import kuzdra
from kuzdra.cli.options import Dictionary, Encoding, ModelName, Tagset
from kuzdra.formats.files import (
    OPENERS,
    STANDARD_STREAM,
    display_name,
    refuse_overwriting,
    replacing,
)

if TYPE_CHECKING:
    from kuzdra.formats.streaming import Job, Output

Source = enum.StrEnum("Source", "text lines conllu")
Target = enum.StrEnum("Target", "conllu jsonl lemmas table")

_SUFFIXES = {"conllu": ".conllu", "jsonl": ".jsonl", "lemmas": ".lemmas.txt", "table": ".table.txt"}
_INPUT_SUFFIXES = {"text": (".txt", ".text", ".md"), "conllu": (".conllu", ".conll")}


def tag(
    model: ModelName,
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="Files or folders; standard input if none."),
    ] = None,
    source: Annotated[
        Source, typer.Option("--from", help="Running text, a document per line, or given tokens.")
    ] = Source.text,
    target: Annotated[Target, typer.Option("--to", help="The output format.")] = Target.conllu,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", help="A file, or a folder/ for one output per input."),
    ] = None,
    tagset: Tagset = None,
    dictionary: Dictionary = None,
    encoding: Encoding = "utf-8",
    confidence: Annotated[
        bool, typer.Option("--confidence", help="Add each tag's probability to MISC or the table.")
    ] = False,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="The number of processes.")] = 1,
) -> None:
    """Give each word its part of speech, features and lemma.

    \b
    echo "Мост собран из стали." | kuzdra tag -m ru --to table
    kuzdra tag reviews.txt -m ru --from lines --to lemmas -o lemmas.txt
    kuzdra tag corpus/ -m en -o tagged/ --jobs 4
    """
    from kuzdra.formats.streaming import Job

    inputs = _expand(files or [STANDARD_STREAM], source)
    tagger = kuzdra.load(model, tagset=tagset, dictionary=dictionary, encoding=encoding)
    job = Job(tagger, source, target, encoding, confidence)
    destinations = _destinations(inputs, output, target)
    refuse_overwriting([*inputs, model, dictionary], destinations.values())
    writer = _Writer(job, names_documents=len(inputs) > 1)
    outputs = job.outputs(inputs, jobs)
    if sys.stderr.isatty() and (output or not sys.stdout.isatty()):
        from kuzdra.cli.progress import with_progress

        outputs = with_progress(outputs, list(inputs))
    for destination, group in itertools.groupby(outputs, lambda each: destinations[each.file]):
        with _opened(destination) as stream:
            try:
                writer.write(group, stream)
            except BrokenPipeError:  # as after `| head`; the flush at exit must not fail too
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                return


class _Writer:
    def __init__(self, job: "Job", names_documents: bool) -> None:
        self.job, self.names_documents = job, names_documents

    def write(self, outputs: Iterable["Output"], stream: BinaryIO) -> None:
        numbers = itertools.count(1)
        for file, group in itertools.groupby(outputs, lambda each: each.file):
            name = "_".join(display_name(file).split())
            prefix = f"{name}:" * self.names_documents
            heading = f"# newdoc id = {name}\n" * (
                self.names_documents and self.job.source == "text"
            )
            held = ""
            for output in group:
                if self.job.numbers_sentences:
                    text = "".join(
                        f"{comments.replace('{file}', prefix)}# sent_id = {next(numbers)}\n{body}"
                        for comments, body in output.parts
                    )
                    text, heading = (heading + text, "") if text else ("", heading)
                else:
                    text = output.parts[0][1]
                if self.job.target == "lemmas" and text:
                    # A line may go on in the next batch, so the space after its last lemma waits.
                    text = (held if text[0] != "\n" else "") + text
                    text, held = text.removesuffix(" "), " " * text.endswith(" ")
                stream.write(text.encode(errors="replace"))
                stream.flush()


def _expand(names: list[str], source: str) -> dict[str, Path]:
    """Each input file, and its path below the folder that it was found in."""
    found: dict[str, Path] = {}
    suffixes = _INPUT_SUFFIXES["conllu" if source == "conllu" else "text"]
    for name in names:
        if not os.path.isdir(name):
            if name != STANDARD_STREAM and not os.path.exists(name):
                raise kuzdra.InputError(f"{name}: no such file")
            found[name] = Path("stdin" if name == STANDARD_STREAM else Path(name).name)
            continue
        inside = {
            str(path): path.relative_to(name)
            for path in sorted(Path(name).rglob("*"))
            if path.is_file()
            and _unpacked(path).suffix.lower() in suffixes
            and not path.name.endswith((_SUFFIXES["lemmas"], _SUFFIXES["table"]))
            and not any(part.startswith(".") for part in path.relative_to(name).parts)
        }
        if not inside:
            raise kuzdra.InputError(f"{name}: the folder has no {' or '.join(suffixes)} files")
        found |= inside
    return found


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in OPENERS else path


def _destinations(inputs: dict[str, Path], output: str | None, target: str) -> dict[str, str]:
    if not output or not (os.path.isdir(output) or output.endswith(("/", os.sep))):
        return dict.fromkeys(inputs, output or STANDARD_STREAM)
    owners: dict[Path, str] = {}
    for name, relative in inputs.items():
        path = Path(output, _unpacked(relative).with_suffix(_SUFFIXES[target]))
        if owners.setdefault(path, name) != name:
            raise kuzdra.InputError(f"{owners[path]} and {name} would both be written to {path}")
    for path in owners:
        path.parent.mkdir(parents=True, exist_ok=True)
    return {name: str(path) for path, name in owners.items()}


@contextlib.contextmanager
def _opened(destination: str) -> Iterator[BinaryIO]:
    if destination == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    with replacing(destination) as stream:
        if pack := OPENERS.get(Path(destination).suffix.lower()):
            with pack(stream, "wb") as packed:
                yield packed
        else:
            yield stream
