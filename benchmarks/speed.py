"""Throughput, latency, cold start and memory of kuzdra beside its peers, on one thread.

    python benchmarks/speed.py speed.txt.xz -m ru natasha=peers/bin/python released=old/bin/python

The file has a document per line. Every task runs in a fresh process, so with an empty word cache.
The taggers take turns for several rounds, and the medians are printed. `released` is the kuzdra
that another environment has.
"""

import argparse
import json
import lzma
import os
import re
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from peers import TAGGERS

FIRST_SENTENCE = {"ru": "Мост собран из стали.", "lt": "Tiltas pastatytas iš plieno."}
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
CALLS = 2000
RATE = "Tokens/s"


def read_texts(path):
    with (lzma.open if path.endswith(".xz") else open)(path, "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n") for line in lines]


def sentences(texts):
    return [each for text in texts for each in re.split(r"(?<=\w{3}\.) (?=[A-ZА-Я])", text)]


def bulk(run, texts, clock):
    """Once through the file, in batches."""
    started = clock()
    rate = run(texts) / (clock() - started)
    return {RATE: rate, "Peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def sentence(run, texts, clock):
    """A call for each sentence of 13 to 17 words."""
    times = time_calls(run, [s for s in sentences(texts) if 13 <= len(s.split()) <= 17], clock)
    return {
        "Sentence, ms": statistics.median(times),
        "99th percentile": statistics.quantiles(times, n=100)[98],
    }


def query(run, texts, clock):
    """A call for the three words in the middle of each sentence, without punctuation."""
    words = (re.findall(r"\w+", each) for each in sentences(texts))
    queries = [" ".join(each[len(each) // 2 :][:3]) for each in words if len(each) >= 6]
    times = time_calls(run, queries, clock)
    return {"Query, ms": statistics.median(times), "Query, mean": statistics.mean(times)}


TASKS = {task.__name__: task for task in (bulk, sentence, query)}


def time_calls(run, texts, clock):
    """In milliseconds."""
    times = []
    for text in texts[:CALLS]:
        started = clock()
        run([text])
        times.append(1000 * (clock() - started))
    return times


def measure(options):
    """One tagger at one task, in this process."""
    name, task, launched = options.child
    run = TAGGERS[name](options.model)
    run([FIRST_SENTENCE.get(options.model, "The bridge is made of steel.")])
    cold_start = time.process_time() if options.busy else time.time() - float(launched)
    clock = time.process_time if options.busy else time.perf_counter
    return {"Cold start, s": cold_start} | TASKS[task](run, read_texts(options.file), clock)


def compare(options):
    """By tagger and figure, the median of the rounds."""
    pythons = {"kuzdra": sys.executable, **dict(peer.split("=") for peer in options.peers)}
    results = {name: {} for name in pythons}
    arguments = [__file__, options.file, "-m", options.model, *["--busy"] * options.busy]
    for _ in range(options.rounds):
        for task in TASKS:
            for name, python in pythons.items():
                environment = os.environ | ONE_THREAD
                if python != sys.executable:
                    environment.pop("PYTHONPATH", None)  # it could hide that environment's kuzdra
                command = [python, *arguments, "--child", name, task, str(time.time())]
                output = subprocess.check_output(command, env=environment)
                for figure, value in json.loads(output).items():
                    results[name].setdefault(figure, []).append(value)
    return {
        name: {figure: statistics.median(values) for figure, values in figures.items()}
        for name, figures in results.items()
    }


def describe_processor():
    path = Path("/proc/cpuinfo")
    if not path.exists():
        return "This system does not say whether its processor has VNNI."
    details = path.read_text()
    name = re.search(r"model name\s*: (.*)", details)
    return f"{name[1] if name else 'A processor'} {'with' if 'vnni' in details else 'without'} VNNI"


def print_tables(results):
    ours = results["kuzdra"]
    print(describe_processor())
    columns = f"{' | '.join(ours)} |\n|---|{'--:|' * len(ours)}"
    print("\n| Tagger |", columns)
    for name, figures in results.items():
        cells = (f"{value:,.0f}" if value > 20 else f"{value:.3f}" for value in figures.values())
        print(f"| {name} |", " | ".join(cells), "|")
    print("\n| How many times better kuzdra is than |", columns)
    for name, figures in list(results.items())[1:]:
        ratios = (ours[f] / value if f == RATE else value / ours[f] for f, value in figures.items())
        print(f"| {name} |", " | ".join(f"{ratio:.2f}" for ratio in ratios), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("peers", nargs="*", metavar="PEER=PYTHON", help=", ".join(TAGGERS))
    parser.add_argument("-m", "--model", required=True)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--busy", action="store_true", help="count processor time, not the clock's")
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_intermixed_args()
    if options.child:
        print(json.dumps(measure(options)))
    else:
        print_tables(compare(options))


if __name__ == "__main__":
    main()
