"""`kuzdra evaluate` and `kuzdra info`."""

import json
import sys
from typing import Annotated

import typer

import kuzdra
from kuzdra.cli.options import AnyText, Careful, Encoding, OptionalModelName, Tagset
from kuzdra.formats.files import refuse_overwriting
from kuzdra.formats.terminal import aligned, printable

_CARD_FIELDS = ("name", "description", "licence", "architecture", "tagsets", "made_by")
_MISTAKES_SHOWN, _MISTAKES_IN_JSON = 10, 100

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
    careful: Careful = False,
    encoding: Encoding = "utf-8",
    any_text: AnyText = False,
    as_json: Json = False,
) -> None:
    """Score against gold annotation, as CoNLL 2018 or MorphoRuEval-2017 does.

    \b
    kuzdra evaluate test.conllu -m ru --report errors.html
    kuzdra evaluate test.conllu --predicted stanza.conllu
    """
    if report:
        refuse_overwriting([*gold, predicted, model], [report])
    tagger = kuzdra.load(model, tagset=tagset, careful=careful) if model else None
    result = kuzdra.evaluate(
        gold, tagger, predicted=predicted, raw_text=raw_text, encoding=encoding, any_text=any_text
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
        mistakes = [each._asdict() for each in result.lemma_mistakes[:_MISTAKES_IN_JSON]]
        scores = {"scores": result.scores, "intervals": result.intervals}
        print(json.dumps({**scores, **extras, "lemma_mistakes": mistakes}))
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
    if result.lemma_mistakes:
        print("\nThe forms whose lemma is most often wrong")
        table = [
            (m.form, m.gold, m.predicted, f"{m.errors} of {m.occurrences}", ", ".join(m.sentences))
            for m in result.lemma_mistakes[:_MISTAKES_SHOWN]
        ]
        print(aligned([("form", "gold", "predicted", "errors", "sentences"), *table]), end="")


def info(
    model: Annotated[str, typer.Argument(metavar="MODEL", help="ru, en, lt, or a model's path.")],
    as_json: Json = False,
) -> None:
    """Print a model's card: its data, licences and scores.

    \b
    kuzdra info ru
    """
    card = kuzdra.load(model).card
    if as_json:
        print(json.dumps(card, ensure_ascii=False))
        return
    fields = card | {"tagsets": ", ".join(card["tagsets"])}
    rows = [(name.replace("_", " "), fields[name]) for name in _CARD_FIELDS if fields[name]]
    if card["provenance"] and (commits := card["provenance"]["commits"]):
        rows.append(("commits", ", ".join(f"{step} {commits[step][:10]}" for step in commits)))
    print(aligned(rows))
    scores = [
        f"{name}: {', '.join(f'{metric} {value:.2f}' for metric, value in values.items())}"
        for name, values in card["scores"].items()
    ]
    sections = {"Data": card["data"], "Notes": card["notes"], "Scores, gold tokens": scores}
    for heading, lines in sections.items():
        if lines:
            print(heading, *(f"  {printable(line)}" for line in lines), sep="\n")
