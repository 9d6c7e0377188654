"""Mutate files and feed them to the readers and the model loader: `python tests/fuzz.py SECONDS`.

Anything but a result or a `KuzdraError` is a finding. The test suite does not run this.
"""

import csv
import io
import json
import random
import sys
import tempfile
import time
import traceback
import zipfile
from pathlib import Path

from conftest import toy_treebank
from lxml import etree

import kuzdra
from kuzdra.formats.names import InputFormat, OutputFormat
from kuzdra.formats.streaming import Converter
from kuzdra.formats.word_lists import read_word_list

SPLINTERS = [
    *(c.encode() for c in '\t\n\r\0 #-.|=_,;"0912\ufeff\u0301\u2028²٣ё'),
    *(b"\xff", b"\n\n", b"1-2\t", b"99", b"like"),
    *(b"<", b">", b"&", b"<p>", b"</p>", b"<x/>", b"<x>a</x>", b"<br/>", b"{", b"}", b"\\"),
]
TEXT = "Т. е. кто-то, 5кг :) http://a.ru\n- да, это строи-\nтельство!\n"
SEEDS = {
    InputFormat.TEXT: TEXT,
    InputFormat.LINES: TEXT,
    InputFormat.CSV: 'id;text;x\r\n1;"Ежи; ""да""\nнет";=1\r\n2;;\r\n',
    InputFormat.JSONL: '{"id":[1],"text":"Ежи \\ud83d\\n да"}\n{"text":null,"a b":"<"}\n',
    InputFormat.HTML: "<title>Да</title><p a=1>Е<b>жи.<br>Да</b>&lt;<script>1</script><li>нет",
    InputFormat.XML: '<r n="1"><a1><x>Е</x>жи<lb break="no"/> ки</a1><p>Да. <y>Нет</y></p></r>',
}
VALUES = [None, -1, 0, 10**9, 0.5, "", "x", [], {}, [[]], ["x"], [1], {"x": 1}, True]


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.choice([0, 1, 1, 8])] = chance.choice([b"", *SPLINTERS])
    return bytes(data)


def mutated_json(value, chance):
    if not value or not isinstance(value, dict | list) or chance.random() < 0.15:
        return chance.choice(VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = mutated_json(value[key], chance)
    return value


def mutated_model(data, chance):
    """Mostly with the checksums mended, so that the damage gets past them."""
    if chance.random() < 0.2:
        return mutated(data, chance)
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        sections = ["model.json", "tagset0.json", "card.json"]
        victim = chance.choice(chance.choice([sections, old.namelist()]))
        for name in old.namelist():
            content = old.read(name)
            if name == victim and name.endswith(".json"):
                content = json.dumps(mutated_json(json.loads(content), chance))
            elif name == victim:
                content = mutated(content, chance)
            new.writestr(name, content)
    return stream.getvalue()


def use_model(path):
    tagger = kuzdra.load(path)
    doc = tagger("Baraka nau kelimez zorun du barela, т. е. X-1.\nOxa")
    return doc.to_records(), doc[0].alternatives, tagger.inflect("baraka", "Case=Acc")


def check_output(converter, path):
    """Whatever the input was, the output must be readable as what it claims to be."""
    texts = converter.writer.assemble(converter.outputs([path]))
    text = "".join(texts).encode(errors="backslashreplace").decode()
    source, target = converter.input_format, converter.output_format
    if target in ("jsonl", "groups"):
        assert all(isinstance(json.loads(line), dict) for line in text.split("\n")[:-1])
    elif target == "vertical":
        etree.fromstring(f"<all>{text}</all>")
    elif target == "conllu":
        assert all(line.count("\t") == 9 for line in text.split("\n") if line[:1] not in "#")
    elif target == "csv":
        assert len(set(map(len, csv.reader(io.StringIO(text, newline=""))))) < 2
    elif (source, target) == ("lines", "lemmas") and b"\n" in (data := Path(path).read_bytes()):
        assert text.count("\n") - data.count(b"\n") == (not data.rstrip(b"\r").endswith(b"\n"))


def main(seconds, folder):
    treebank = toy_treebank(3).encode()
    (folder / "gold.conllu").write_bytes(treebank)
    toy = kuzdra.train(folder / "gold.conllu", folder / "toy", quiet=True, training={"epochs": 1})
    ru = kuzdra.load("ru")

    def tag(tagger, source):
        converters = [Converter(tagger, source, target, confidence=True) for target in OutputFormat]
        return lambda path: [check_output(converter, str(path)) for converter in converters]

    def score(path):
        return kuzdra.evaluate(path, toy).scores, kuzdra.evaluate(path, toy, raw_text=True).scores

    words = "form;lemma;upos\nbaraka;x;NOUN\nzora;like;baraka\n"
    cases = [
        *((text.encode(), mutated, tag(ru, source)) for source, text in SEEDS.items()),
        (treebank, mutated, tag(toy, InputFormat.CONLLU)),
        (treebank, mutated, score),
        (
            treebank,
            mutated,
            lambda path: kuzdra.evaluate(folder / "gold.conllu", predicted=path).scores,
        ),
        (b"1\ta\ta\tNOUN\tCase=Nom\n2\tb\tb\tVERB\t_\n", mutated, score),
        (b"a\ta\tN;NOM\nb\tb\tV;PST\n", mutated, score),
        (b"a\ta\tN;NOM\nsee\tsaw\tV;PST\n", mutated, read_word_list),
        (
            words.encode(),
            mutated,
            lambda path: kuzdra.load(folder / "toy", dictionary=path)("zora"),
        ),
        ((folder / "toy").read_bytes(), mutated_model, use_model),
    ]
    findings, runs, deadline = {}, 0, time.monotonic() + seconds
    while time.monotonic() < deadline:
        seed, mutate, use = cases[runs % len(cases)]
        (folder / "input").write_bytes(mutate(seed, random.Random(runs)))
        try:
            use(folder / "input")
        except kuzdra.KuzdraError:
            pass
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{frame.filename}:{frame.lineno}: {type(error).__name__}"
            findings.setdefault(
                place, (folder / "input").read_bytes()[:200].decode(errors="replace")
            )
        runs += 1
    print(f"{runs:,} inputs, {len(findings)} findings", *findings.items(), sep="\n")
    return bool(findings)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(main(float(sys.argv[1]), Path(name)))
