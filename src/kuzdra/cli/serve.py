"""`kuzdra serve`."""

from typing import Annotated

import typer

import kuzdra
from kuzdra.cli.options import Careful, Dictionary, DictionaryEncoding, ModelName, Tagset
from kuzdra.errors import needs_extra


def serve(
    model: ModelName,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name of the service, such as its proxy's."),
    ] = None,
    tagset: Tagset = None,
    careful: Careful = False,
    dictionary: Dictionary = None,
    encoding: DictionaryEncoding = "utf-8",
) -> None:
    """Answer other programs over HTTP, and people on a web page.

    \b
    kuzdra serve -m ru --port 8000
    """
    with needs_extra("serve"):
        from kuzdra.service import server
    tagger = kuzdra.load(
        model, tagset=tagset, dictionary=dictionary, encoding=encoding, careful=careful
    )
    server.run(tagger, host, port, allow_host or ())
