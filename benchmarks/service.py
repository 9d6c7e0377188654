"""The service under load, beside a Python loop: the table of docs/service.md.

    python benchmarks/service.py DATA [--seconds 60] [--clients 50]

Each client sends one sentence a request to a server that this script starts on loopback, and every
answer is compared with the library's. Both rates are of sentences whose words are already cached.
"""

import argparse
import asyncio
import itertools
import json
import lzma
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from common import row

import kuzdra

SENTENCES = 5000
LONG_TEXT = 1_000_000


class Client:
    """One connection. An HTTP library would cost more than the server that it is to measure."""

    async def connect(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def tag(self, text):
        body = json.dumps({"texts": [text]}).encode()
        head = "POST /tag HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        headers = await self.reader.readuntil(b"\r\n\r\n")
        size = int(headers.partition(b"content-length:")[2].split()[0])
        return await self.reader.readexactly(size)


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def loop_rates(tagger, sentences):
    """Sentences a second of CPU time, and of wall time."""
    cpu, wall = time.process_time(), time.perf_counter()
    for sentence in sentences:
        tagger(sentence)
    spent = time.process_time() - cpu, time.perf_counter() - wall
    return [len(sentences) / seconds for seconds in spent]


async def checked_answers(client, tagger, sentences):
    answers = {}
    for sentence, doc in zip(sentences, tagger.pipe(sentences), strict=True):
        pairs = zip(doc.to_records(), doc, strict=True)
        tokens = [record | {"feats": token.feats} for record, token in pairs]
        answers[sentence] = await client.tag(sentence)
        assert json.loads(answers[sentence]) == {"results": [{"tokens": tokens}]}, sentence
    return answers


async def under_load(server, clients, answers, seconds):
    """The server's rates, as `loop_rates` gives them."""
    turns, outcomes = itertools.cycle(answers), Counter()
    cpu, started = cpu_seconds(server), time.perf_counter()

    async def keep_asking(client):
        while time.perf_counter() - started < seconds:
            sentence = next(turns)
            outcomes[await client.tag(sentence) == answers[sentence]] += 1

    async def watch_memory():
        megabytes = []
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            megabytes.append(str(server.memory_info().rss // 2**20))
        return megabytes

    megabytes, *_ = await asyncio.gather(watch_memory(), *map(keep_asking, clients))
    spent = cpu_seconds(server) - cpu, time.perf_counter() - started
    row("Requests; wrong or failed", f"{outcomes.total()}; {outcomes[False]}")
    row("Memory over the run, MB", ", ".join(megabytes))
    return [outcomes.total() / seconds for seconds in spent]


async def beside_a_long_text(clients, sentences, text):
    started, waits = time.perf_counter(), []
    long = asyncio.create_task(clients[0].tag(text))
    for sentence in itertools.takewhile(lambda _: not long.done(), itertools.cycle(sentences)):
        asked = time.perf_counter()
        await clients[1].tag(sentence)
        waits.append(1000 * (time.perf_counter() - asked))
    row(f"A text of {len(text)} characters, s", time.perf_counter() - started)
    row("A sentence meanwhile, ms: median, worst", statistics.median(waits), max(waits))


async def measure(server, port, options):
    text = lzma.decompress((options.data / "ru/test/speed.txt.xz").read_bytes()).decode()
    tagger = kuzdra.load("ru")
    docs = tagger.pipe(text.splitlines())
    every = (sentence.text for doc in docs for sentence in doc.sentences)
    sentences = list(itertools.islice(every, SENTENCES))
    answers = await checked_answers(await Client().connect(port), tagger, sentences)
    loop = loop_rates(tagger, sentences)
    clients = [await Client().connect(port) for _ in range(options.clients)]
    served = await under_load(server, clients, answers, options.seconds)
    for clock, ours, theirs in zip(("CPU", "wall"), served, loop, strict=True):
        title = f"Sentences a second of {clock} time: service, loop, ratio"
        row(title, round(ours), round(theirs), ours / theirs)
    await beside_a_long_text(clients, sentences, text[:LONG_TEXT])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder that docs/training.md describes")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--clients", type=int, default=50)
    options = parser.parse_args()
    command = [sys.executable, "-m", "kuzdra", "serve", "-m", "ru", "--port", "0"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = urlsplit(server.stderr.readline().split()[-1]).port
            asyncio.run(measure(server, port, options))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
