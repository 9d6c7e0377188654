"""`kuzdra analyze`, `inflect` and `agree`."""

from typing import Annotated

import typer

import kuzdra
from kuzdra.cli.options import Dictionary, ModelName
from kuzdra.formats.terminal import aligned, printable

DictionaryEncoding = Annotated[
    str,
    typer.Option(
        "--dictionary-encoding",
        "--encoding",
        metavar="NAME",
        help="Of the dictionary, such as cp1251 or utf-16.",
    ),
]
"""These commands read no other file, so the shorter name means the same."""


def analyze(
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    model: ModelName,
    paradigm: Annotated[
        bool, typer.Option("--paradigm", help="List every form of each lexeme.")
    ] = False,
    dictionary: Dictionary = None,
    encoding: DictionaryEncoding = "utf-8",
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
        print(aligned(rows))
        for forms in dict.fromkeys(tuple(r.paradigm) for r in readings if paradigm):
            print(aligned([("", form.text, form.upos, str(form.feats)) for form in forms]))


def inflect(
    word: Annotated[str, typer.Argument(metavar="PHRASE")],
    feats: Annotated[str, typer.Argument(metavar="FEATS")],
    model: ModelName,
    dictionary: Dictionary = None,
    encoding: DictionaryEncoding = "utf-8",
) -> None:
    """Put a word, a name or a noun phrase into other features.

    \b
    kuzdra inflect сталь "Case=Ins|Number=Plur" -m ru
    kuzdra inflect "главный бухгалтер" Case=Dat -m ru
    """
    form = kuzdra.load(model, dictionary=dictionary, encoding=encoding).inflect(word, feats)
    if form is None:
        raise kuzdra.InputError(f"{word} has no form with {feats}")
    print(printable(form))


def agree(
    phrase: Annotated[str, typer.Argument(metavar="PHRASE")],
    number: Annotated[str, typer.Argument(metavar="NUMBER")],
    model: ModelName,
    case: Annotated[
        str, typer.Option("--case", metavar="CASE", help="Of the number and its noun together.")
    ] = "Nom",
    dictionary: Dictionary = None,
    encoding: DictionaryEncoding = "utf-8",
) -> None:
    """Give a Russian noun or phrase as it stands after a number.

    \b
    kuzdra agree "новое сообщение" 5 -m ru
    kuzdra agree рубль 1,5 -m ru --case Dat
    """
    count = _parse_number(number)
    form = kuzdra.load(model, dictionary=dictionary, encoding=encoding).agree(phrase, count, case)
    if form is None:
        raise kuzdra.InputError(f"{phrase} has no form that stands after {number}")
    print(printable(form))


def _parse_number(text: str) -> float:
    """As people type it: 21, 1.5, 1,5 or 1 000."""
    plain = "".join(text.split()).replace(",", ".")
    try:
        return int(plain) if plain.isdecimal() else float(plain)
    except ValueError:
        raise kuzdra.InputError(f"expected a number such as 5 or 1.5, not {text[:40]!r}") from None
