"""Throughput, latency, cold start and memory of kuzdra beside its peers, on one thread.

    python benchmarks/speed.py speed.txt.xz -m ru natasha=peers/bin/python

The file has a document per line. Each tagger runs in a fresh process, once through the file with an
empty word cache. The taggers take turns for several rounds, and the medians are printed.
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

from peers import TAGGERS

FIRST_SENTENCE = {"ru": "Мост собран из стали.", "lt": "Tiltas pastatytas iš plieno."}
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def read_texts(path):
    with (lzma.open if path.endswith(".xz") else open)(path, "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n") for line in lines]


def measure(name, model, path, task, launched):
    run = TAGGERS[name](model)
    run([FIRST_SENTENCE.get(model, "The bridge is made of steel.")])
    result = {"cold start, s": time.time() - launched}
    texts = read_texts(path)
    if task == "throughput":
        started = time.perf_counter()
        result["tokens/s"] = run(texts) / (time.perf_counter() - started)
        result["peak MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        return result
    times = []
    sentences = (each for text in texts for each in re.split(r"(?<=\w{3}\.) (?=[A-ZА-Я])", text))
    for text in [text for text in sentences if 13 <= len(text.split()) <= 17][:2000]:
        started = time.perf_counter()
        run([text])
        times.append(1000 * (time.perf_counter() - started))
    return {
        "sentence ms": statistics.median(times),
        "p99 ms": statistics.quantiles(times, n=100)[98],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("peers", nargs="*", metavar="PEER=PYTHON", help=", ".join(TAGGERS))
    parser.add_argument("-m", "--model", required=True)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_intermixed_args()
    if options.child:
        name, task, launched = options.child
        print(json.dumps(measure(name, options.model, options.file, task, float(launched))))
        return

    pythons = {"kuzdra": sys.executable, **dict(peer.split("=") for peer in options.peers)}
    results = {name: {} for name in pythons}
    for _ in range(options.rounds):
        for name, python in pythons.items():
            for task in ("throughput", "latency"):
                command = [python, __file__, options.file, "-m", options.model, "--child"]
                output = subprocess.check_output(
                    [*command, name, task, str(time.time())], env=os.environ | ONE_THREAD
                )
                for figure, value in json.loads(output).items():
                    results[name].setdefault(figure, []).append(value)
    ours = statistics.median(results["kuzdra"]["tokens/s"])
    print("| Tagger |", " | ".join(results["kuzdra"]), "| kuzdra is |")
    for name, figures in results.items():
        medians = {figure: statistics.median(values) for figure, values in figures.items()}
        cells = [f"{value:,.0f}" if value > 20 else f"{value:.2f}" for value in medians.values()]
        print(f"| {name} |", " | ".join(cells), f"| {ours / medians['tokens/s']:.1f} × |")


if __name__ == "__main__":
    main()
