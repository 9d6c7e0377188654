"""What the benchmarks that train or score share."""

import argparse
import time
from pathlib import Path

import kuzdra

GENRES = ("fiction", "news", "social")
RECIPES = Path(__file__).parents[1] / "recipes"


def run(description, tables, work=False):
    """Print the tables that the command line names, or all of them."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder that docs/training.md describes")
    if work:
        parser.add_argument("work", type=Path, help="keeps the models; a finished one is reused")
    names = {table.__name__.replace("_", "-"): table for table in tables}
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(names)}")
    options = vars(parser.parse_args())
    for name in options.pop("tables") or names:
        print(f"\n{name}")
        names[name](**options)


def trained(path, files=(), **settings):
    path.parent.mkdir(parents=True, exist_ok=True)
    return kuzdra.load(path) if path.exists() else kuzdra.train(files, path, **settings)


def time_calls(owner, name, spent, label):
    """From now on, add the seconds that calls of `owner.name` take to `spent[label]`."""
    function = getattr(owner, name)

    def wrapper(*arguments):
        started = time.perf_counter()
        result = function(*arguments)
        spent[label] += time.perf_counter() - started
        return result

    setattr(owner, name, wrapper)


def row(*cells):
    print(
        "|",
        " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )


def slashed(evaluation, *names):
    names = names or ("UPOS", "UFeats", "Lemmas")
    return " / ".join(f"{evaluation.scores[name]:.2f}" for name in names)


def folded(word):
    return (word or "").lower().replace("ё", "е")


def is_russian(word):
    return all("а" <= letter <= "я" or letter == "-" for letter in folded(word)) and word != "-"


def morphorueval_tests(data):
    return [data / f"ru/test/morphorueval-{genre}.txt" for genre in GENRES]
