"""`kuzdra evaluate` and `kuzdra info`."""

import json
import sys
from typing import Annotated

import typer

import kuzdra
from kuzdra.cli.options import Encoding, OptionalModelName, Tagset
from kuzdra.formats.files import refuse_overwriting
from kuzdra.formats.terminal import aligned, printable

_CARD_FIELDS = ("name", "description", "licence", "architecture", "tagsets", "made_by")

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def evaluate(
    gold: Annotated[list[str], typer.Argument(metavar="GOLD...", help="Several are pooled.")],
    model: OptionalModelName = None,
    predicted: Annotated[
        str | None, typer.Option(metavar="FILE", help="Score this output of any tool instead.")
    ] = None,
    raw_text: Annotated[
        bool, typer.Option("--raw-text", help="Give the model the text, and not the gold tokens.")
    ] = False,
    report: Annotated[
        str | None, typer.Option(metavar="FILE.html", help="Also write a page of error analysis.")
    ] = None,
    tagset: Tagset = None,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Score against gold annotation, as CoNLL 2018 or MorphoRuEval-2017 does.

    \b
    kuzdra evaluate test.conllu -m ru --report errors.html
    kuzdra evaluate test.conllu --predicted stanza.conllu
    """
    if report:
        refuse_overwriting([*gold, predicted, model], [report])
    tagger = kuzdra.load(model, tagset=tagset) if model else None
    result = kuzdra.evaluate(
        gold, tagger, predicted=predicted, raw_text=raw_text, encoding=encoding
    )
    if result.seen_in_training > 0.01:
        print(
            f"kuzdra: warning: {result.seen_in_training:.0%} of these sentences were in the"
            " model's training data, so the scores are too high",
            file=sys.stderr,
        )
    if report:
        result.write_report(report)
    if as_json:
        extras = {"words": result.words, "calibration_error": result.calibration_error}
        print(json.dumps({"scores": result.scores, "intervals": result.intervals, **extras}))
        return
    rules = "MorphoRuEval-2017" if result.is_morphorueval else "CoNLL 2018"
    tokens = (
        "gold tokens" if result.has_gold_tokens and not raw_text else "F1 over predicted tokens"
    )
    print(f"{rules} scores, {tokens}, {result.words:,} words, with 95% intervals")
    intervals = {name: "{:.2f} to {:.2f}".format(*pair) for name, pair in result.intervals.items()}
    rows = [
        (name, f"{score:.2f}", intervals.get(name, "")) for name, score in result.scores.items()
    ]
    print(aligned(rows), end="")
    if result.calibration_error is not None:
        print(f"Expected calibration error: {result.calibration_error:.4f}")


def info(
    model: Annotated[str, typer.Argument(metavar="MODEL", help="ru, en, lt, or a model's path.")],
    as_json: Json = False,
) -> None:
    """Print a model's card: its data, licences and scores.

    \b
    kuzdra info ru
    """
    tagger = kuzdra.load(model)
    card = tagger.card
    if as_json:
        print(json.dumps(card, ensure_ascii=False))
        return
    with tagger.archive().checking():
        fields = card | {"tagsets": ", ".join(card["tagsets"])}
        print(
            aligned(
                [(name.replace("_", " "), fields[name]) for name in _CARD_FIELDS if fields[name]]
            )
        )
        scores = [
            f"{name}: {', '.join(f'{metric} {value:.2f}' for metric, value in values.items())}"
            for name, values in card["scores"].items()
        ]
        sections = {"Data": card["data"], "Notes": card["notes"], "Scores, gold tokens": scores}
        for heading, lines in sections.items():
            if lines:
                print(heading, *(f"  {printable(line)}" for line in lines), sep="\n")
