"""Options that several commands share."""

from typing import Annotated

import typer

_MODEL = typer.Option("-m", "--model", metavar="MODEL", help="ru, en, lt, or a model's path.")

ModelName = Annotated[str, _MODEL]
OptionalModelName = Annotated[str | None, _MODEL]
Tagset = Annotated[
    str | None, typer.Option(metavar="NAME", help="The tagset: ud or, in ru, morphorueval.")
]
Dictionary = Annotated[
    str | None, typer.Option(metavar="FILE", help="Your own words; see docs/dictionary.md.")
]
Encoding = Annotated[
    str, typer.Option(metavar="NAME", help="Of the input files, such as cp1251 or utf-16.")
]
DictionaryEncoding = Annotated[
    str, typer.Option(metavar="NAME", help="Of the dictionary, such as cp1251 or utf-16.")
]
Careful = Annotated[bool, typer.Option("--careful", help="Let a larger, slower network vote too.")]
AnyText = Annotated[
    bool, typer.Option("--any-text", help="Go on even if the language or format looks wrong.")
]
