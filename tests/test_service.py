"""`kuzdra serve`, as its clients meet it: one real server on loopback, and the app in process."""

import asyncio
import contextlib
import http.client
import json
import re
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from conftest import COMMAND, output, refusal
from fastapi.testclient import TestClient

from kuzdra.service.app import create_app

TEXTS = ["Мост собран из стали. Он цел.", "", "Дни 😀 стали\r\nкоро\u0301че \x00 «<b>»!"]
JSON = {"Content-Type": "application/json"}


@contextlib.contextmanager
def serving(*options):
    command = [*COMMAND, "serve", "--port", "0", *options]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, encoding="utf-8", **streams) as process:
        try:
            yield process, httpx.URL(process.stdout.readline().split()[-1])
        finally:
            process.kill()


@pytest.fixture(scope="module")
def client():
    with serving("-m", "ru") as (_, url), httpx.Client(base_url=url, timeout=60) as client:
        yield client


def results(client, path, texts, **options):
    response = client.post(path, json={"texts": texts, **options})
    assert response.status_code == 200, response.text
    return response.json()["results"]


def records(doc):
    pairs = zip(doc.to_records(), doc, strict=True)
    return {"tokens": [record | {"feats": token.feats} for record, token in pairs]}


def test_tags_and_lemmas_are_the_librarys(client, ru):
    assert results(client, "/tag", TEXTS) == [records(ru(text)) for text in TEXTS]
    assert results(client, "/tag", []) == []
    assert results(client, "/lemmatize", TEXTS) == [ru.lemmatize(text) for text in TEXTS]
    assert results(client, "/lemmatize", ["очки"], every=True) == [ru.lemmatize("очки", every=True)]


def test_utf16_offsets_slice_a_javascript_string(client):
    text = "😀 Мост 𝐀𝐁 и 👩‍👩‍👧 река"
    [result] = results(client, "/tag", [text], offsets="utf-16")
    units = text.encode("utf-16-le")
    pieces = [units[2 * t["start"] : 2 * t["end"]].decode("utf-16-le") for t in result["tokens"]]
    assert pieces == text.split()


def test_groups_and_phrases_point_into_the_text(client, ru):
    text = "😀 новые очки Анны Петровны"
    groups = [{**g._asdict(), "lemmas": list(g.lemmas)} for g in ru.lemma_groups(text)]
    phrases = [{**phrase._asdict(), "head": phrase.head.i} for phrase in ru(text).phrases]
    for path, spans in (("/groups", groups), ("/phrases", phrases)):
        assert results(client, path, [text]) == [spans] != [[]]
        shifted = [span | {"start": span["start"] + 1, "end": span["end"] + 1} for span in spans]
        assert results(client, path, [text], offsets="utf-16") == [shifted]


def test_export_writes_what_the_command_does(client):
    [conllu] = results(client, "/export", TEXTS[:1], to="conllu")
    assert conllu == output("tag", "-m", "ru", "--to", "conllu", stdin=TEXTS[0])


def test_the_manuals_curl_examples(client):
    manual = (Path(__file__).parents[1] / "docs/service.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ (curl (?:.*\\\n)*.*)\n(.*)", manual, re.M)
    assert len(examples) == manual.count("$ curl") > 0
    for command, shown in examples:
        command = command.replace("localhost:8000", client.base_url.netloc.decode())
        assert subprocess.check_output(command, shell=True).decode() == shown


def test_words(client, ru):
    [readings] = results(client, "/analyze", ["стали"], paradigm=True)
    assert [(r["lemma"], r["feats"], r["probability"], len(r["paradigm"])) for r in readings] == [
        (r.lemma, r.feats, r.probability, len(r.paradigm)) for r in ru.analyze("стали")
    ]
    found, missing = results(client, "/alternatives", ["Мать любит дочь", "Мать"], token=2)
    expected = ru("Мать любит дочь")[2].alternatives
    assert (found, missing) == ([reading._asdict() for reading in expected], [])
    assert results(client, "/inflect", ["сталь"], feats="Case=Ins|Number=Plur") == ["сталями"]
    assert results(client, "/inflect", ["ножницы"], feats={"Number": "Sing"}) == [None]
    assert results(client, "/agree", ["рубль", "год"], number=5) == ["рублей", "лет"]
    assert results(client, "/agree", ["рубль"], number=2, case="Loc") == ["рублях"]


def test_health_and_schema(client):
    assert client.get("/health").json().items() >= {"status": "ok", "model": "ru"}.items()
    paths = client.get("/openapi.json").json()["paths"]
    assert paths.keys() >= {"/tag", "/lemmatize", "/analyze", "/inflect", "/agree", "/health"}
    assert client.get("/docs").status_code == 404


@pytest.mark.parametrize(
    ("path", "body", "status", "reason"),
    [
        ("/tag", b'{"texts": ["a"', 400, "no JSON"),
        ("/tag", '{"texts": ["мост"]}'.encode("cp1251"), 400, "UTF-8"),
        ("/tag", b"[" * 100_000, 400, "body"),
        ("/tag", b"", 422, "an object"),
        ("/tag", b'["a"]', 422, "an object"),
        ("/tag", b'{"text": "a"}', 422, "texts"),
        ("/tag", b'{"texts": "a"}', 422, "list"),
        ("/tag", b'{"texts": ["a", null]}', 422, "texts.1"),
        ("/tag", b'{"texts": ["\\ud83d"]}', 422, "surrogate"),
        ("/tag", b'{"texts": [], "offsets": "bytes"}', 422, "utf-16"),
        ("/tag", b'{"texts": [], "ofsets": "utf-16"}', 422, "ofsets"),
        ("/tag", json.dumps({"texts": ["a" * 600_000] * 2}), 413, "1000000 characters"),
        ("/tag", json.dumps({"texts": [""] * 10_001}), 422, "10000"),
        ("/tag", b" " * 8_000_001, 413, "bytes"),
        ("/tag", (b" " * 1_000_000,) * 9, 413, "bytes"),  # sent in chunks
        ("/inflect", b'{"texts": ["a"], "feats": "Case=Dative"}', 422, "Case=Dative"),
        ("/agree", b'{"texts": ["a"], "number": NaN}', 422, "number"),
        ("/lemmas", b"{}", 404, "/lemmatize"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_refused_with_its_reason(client, path, body, status, reason):
    response = client.post(path, content=body, headers=JSON)
    assert response.status_code == status
    assert reason in response.json()["error"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_may_be_saved_by_windows(client, encoding):
    body = '{"texts":\r\n["мосты"]}'.encode(encoding)
    assert client.post("/lemmatize", content=body, headers=JSON).json() == {"results": [["мост"]]}


def test_a_form_is_told_to_send_json(client):
    response = client.post("/tag", data={"texts": "a"})
    assert response.status_code == 415
    assert "Content-Type" in response.json()["error"]


@pytest.mark.parametrize(
    ("host", "origin", "is_public", "status"),
    [
        ("localhost:8000", "http://localhost:8000", False, 200),
        ("[::1]:8000", None, False, 200),
        ("localhost:8000", "https://other.example", False, 403),
        ("localhost:8000", "http://localhost:3000", False, 403),
        ("localhost:8000", "null", False, 403),
        ("other.example:8000", None, False, 403),
        ("other.example:8000", "http://other.example:8000", False, 403),
        ("other.example:8000", "http://other.example:8000", True, 403),
        ("container:8000", None, True, 200),
        ("allowed.example", "https://allowed.example", False, 200),
    ],
)
def test_no_other_sites_page_is_answered(en, host, origin, is_public, status):
    headers = {"Host": host} | ({"Origin": origin} if origin else {})
    app = create_app(en, names=["Allowed.example"], is_public=is_public)
    response = TestClient(app).post("/tag", json={"texts": ["a"]}, headers=headers)
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers


def test_concurrent_clients_each_get_their_own_answer(client, ru):
    def ask(number):
        texts = [f"😀 Мост {number} собран из стали."] * (number % 3)
        if number % 2:
            return results(client, "/tag", texts) == [records(ru(text)) for text in texts]
        return results(client, "/lemmatize", texts) == [ru.lemmatize(text) for text in texts]

    with ThreadPoolExecutor(20) as threads:
        assert all(threads.map(ask, range(100)))


class Troubled:
    """A tagger that holds a long text until it is let go, and fails on a secret."""

    def __init__(self, tagger):
        self.tagger, self.is_busy, self.may_finish = tagger, threading.Event(), threading.Event()

    def pipe(self, texts):
        if "secret" in texts:
            raise KeyError(texts)
        if max(map(len, texts)) > 60_000:
            self.is_busy.set()
            assert self.may_finish.wait(60)
        return self.tagger.pipe(texts)


def in_process(tagger):
    transport = httpx.ASGITransport(create_app(tagger))
    return httpx.AsyncClient(transport=transport, base_url="http://localhost")


def test_a_long_text_holds_up_no_shorter_one(en):
    async def scenario():
        tagger = Troubled(en)
        client = in_process(tagger)
        long = asyncio.create_task(client.post("/tag", json={"texts": ["Longer. " * 8000]}))
        await asyncio.to_thread(tagger.is_busy.wait, 60)
        for text in ("Short.", "Longer. " * 500):
            assert (await client.post("/tag", json={"texts": [text]})).status_code == 200
        assert not long.done()
        tagger.may_finish.set()
        assert len((await long).json()["results"][0]["tokens"]) == 16_000

    asyncio.run(scenario())


def test_a_failure_spares_the_rest_of_its_batch_and_logs_no_text(en, caplog):
    texts = ["one", "secret", "two"]

    async def scenario():
        client = in_process(Troubled(en))
        return await asyncio.gather(*(client.post("/tag", json={"texts": [t]}) for t in texts))

    assert [response.status_code for response in asyncio.run(scenario())] == [200, 500, 200]
    assert "KeyError" in caplog.text
    assert "'secret'" not in caplog.text


def test_sigterm_lets_a_begun_request_finish_and_nothing_is_logged():
    body = json.dumps({"texts": ["Bridges stood. " * 3000]}).encode()
    with serving("-m", "en") as (process, url):
        assert url.host == "127.0.0.1"
        connection = http.client.HTTPConnection(url.host, url.port, timeout=60)
        connection.request("POST", "/lemmatize", body[:10], JSON | {"Content-Length": len(body)})
        httpx.get(url.join("/health?text=Bridges"), timeout=60)  # by now it has read the headers
        process.send_signal(signal.SIGTERM)
        connection.send(body[10:])
        assert json.load(connection.getresponse()) == {"results": [["bridge", "stand"] * 3000]}
        assert (process.wait(60), process.stdout.read()) == (0, "")


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal("serve", "-m", "en", "--port", taken.getsockname()[1])
