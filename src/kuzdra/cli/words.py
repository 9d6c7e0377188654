"""`kuzdra analyze` and `kuzdra inflect`."""

from typing import Annotated

import typer

import kuzdra
from kuzdra.cli.options import Dictionary, Encoding, ModelName
from kuzdra.formats.terminal import aligned, printable


def analyze(
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    model: ModelName,
    paradigm: Annotated[
        bool, typer.Option("--paradigm", help="List every form of each lexeme.")
    ] = False,
    dictionary: Dictionary = None,
    encoding: Encoding = "utf-8",
) -> None:
    """List a word's readings out of context, best first.

    \b
    kuzdra analyze стали куздра -m ru
    """
    tagger = kuzdra.load(model, dictionary=dictionary, encoding=encoding)
    for word in words:
        readings = tagger.analyze(word)
        rows = [
            (
                word,
                r.lemma,
                f"{r.probability:.2f}",
                "dictionary" if r.is_known else "guessed",
                *r.tag,
            )
            for r in readings
        ]
        print(aligned(rows) or f"{printable(word)}  no analysis\n")
        for forms in dict.fromkeys(tuple(r.paradigm) for r in readings if paradigm):
            print(aligned([("", form.text, form.upos, str(form.feats)) for form in forms]))


def inflect(
    word: Annotated[str, typer.Argument(metavar="WORD")],
    feats: Annotated[str, typer.Argument(metavar="FEATS")],
    model: ModelName,
    dictionary: Dictionary = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Put a word into other features.

    \b
    kuzdra inflect сталь "Case=Ins|Number=Plur" -m ru
    """
    form = kuzdra.load(model, dictionary=dictionary, encoding=encoding).inflect(word, feats)
    if form is None:
        raise kuzdra.InputError(f"{word} has no form with {feats}")
    print(printable(form))
