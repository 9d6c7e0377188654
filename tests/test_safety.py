"""The command loses no file, and tags nothing that it plainly misreads."""

import errno
import json
import os
import random
import sys
from pathlib import Path
from unittest import mock

import pytest
from conftest import STEMS
from tagging_files import call, tag, write

from kuzdra import InputError
from kuzdra.formats.destinations import Destinations
from kuzdra.formats.streaming import Converter

RUSSIAN = """Вчера вечером наш поезд остановился на маленькой станции, и пассажиры вышли на перрон.
Никто не знал, сколько придётся ждать, поэтому дети побежали смотреть на старую водокачку, а
взрослые обсуждали погоду, цены и последние новости из столицы."""
ENGLISH = """Yesterday evening our train stopped at a small station, and the passengers stepped
onto the platform. Nobody knew how long they would have to wait, so the children ran off to look at
the old water tower, while the adults discussed the weather, prices and the latest news."""
UKRAINIAN = """Учора ввечері наш потяг зупинився на маленькій станції, і пасажири вийшли на перон.
Ніхто не знав, скільки доведеться чекати, тому діти побігли дивитися на стару водокачку, а дорослі
обговорювали погоду, ціни та останні новини зі столиці."""
LITHUANIAN = """Vakar vakare mūsų traukinys sustojo mažoje stotyje, ir keleiviai išlipo į peroną.
Niekas nežinojo, kiek teks laukti, todėl vaikai nubėgo žiūrėti seno vandens bokšto, o suaugusieji
aptarinėjo orą, kainas ir paskutines naujienas iš sostinės."""
TITLES = """Apple iPhone 15 Pro Max 256GB Natural Titanium
Наушники Sony WH-1000XM5 wireless noise cancelling headphones
Samsung Galaxy S24 Ultra 12/512GB dual sim"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("model", "content", "options"),
    [
        ("ru", ENGLISH, ""),
        ("lt", ENGLISH, ""),
        ("en", LITHUANIAN, ""),
        ("ru", UKRAINIAN, "--from lines"),
        ("ru", RUSSIAN, "--encoding cp1251"),
        ("ru", RUSSIAN.encode("koi8-r"), "--encoding cp1251"),
        ("ru", json.dumps([RUSSIAN * 2]), ""),
        ("ru", json.dumps({"text": ENGLISH}), "--from jsonl"),
        ("ru", f"<p>{ENGLISH}", "--from html"),
    ],
    ids=range(9),
)
def test_words_that_the_model_hardly_knows_are_refused(model, content, options):
    with pytest.raises(InputError, match=r"knows only \d+%.*--encoding.*--any-text"):
        tag(content, options, model)
    assert tag(content, f"{options} --any-text", model)


@pytest.mark.parametrize(
    ("model", "text"),
    [
        ("ru", "Very good seller"),
        ("ru", TITLES),
        ("ru", f"{ENGLISH}\n\n{RUSSIAN}"),
        ("ru", "Глокая куздра штеко будланула бокра и курдячит бокрёнка."),
        ("ru", "<b>Внимание!</b> Если a <b, то мост закрыт.<br>"),
        ("ru", "<p>" + RUSSIAN),
        ("ru", '{"мост": 1} — это словарь.'),
        ("lt", LITHUANIAN),
    ],
    ids=range(8),
)
def test_ordinary_text_passes(model, text):
    assert "# sent_id" in tag(text, model=model)


def test_a_small_model_may_know_little():
    choose = random.Random(0).choice
    text = " ".join(choose(STEMS) + choose(STEMS) + "un" for _ in range(300))
    assert tag(text, model=Path(__file__).parent / "fixtures/format-1/default.kuzdra")


@pytest.mark.parametrize(
    ("content", "option"),
    [
        ("<!-- saved -->\n<!DOCTYPE html>\n<p>Мост", "html"),
        ("<div><p>Мост цел.</p></div>\n" * 1000, "html"),
        ('\ufeff<?xml version="1.0"?><a>Мост</a>', "xml"),
        ("<book>\n<title>Мост</title>\n</book>\n", "xml"),
        ('{"text": "Мост"}\r\n{"text": "Река"}\r\n', "jsonl"),
        (json.dumps({"text": RUSSIAN * 100}), "jsonl"),
    ],
    ids=range(6),
)
def test_another_format_is_refused_as_plain_text(content, option):
    with pytest.raises(InputError, match=f"add --from {option}"):
        tag(content)


def test_a_folder_is_judged_by_most_of_its_files():
    write("reviews/README.md", ENGLISH * 10)
    write("reviews/a.txt", "Very good seller")
    write("reviews/b.txt", "Хороший продавец")
    write("reviews/c.txt", "Быстрая доставка")
    result = call("reviews")
    assert result.stdout.count("# newdoc") == 4
    assert result.stderr.startswith(f"kuzdra: warning: {Path('reviews/README.md')}: ")
    assert result.stderr.count("\n") == 1
    for number in range(20):
        write(f"english/{number}.txt", "Very good seller, and quick too")
    with pytest.raises(InputError, match=r"most other files.*try -m en"):
        call("english", "-o", "out/")
    assert not Path("out").exists()


def test_the_dictionary_has_an_encoding_of_its_own():
    text, entry = "Инет".encode("cp1251"), "инет интернет\n"
    write("utf.txt", entry)
    write("koi.txt", entry.encode("koi8-r"))
    options = "--to lemmas --encoding cp1251 --dictionary"
    assert tag(text, f"{options} utf.txt") == "интернет\n"
    assert tag(text, f"{options} koi.txt --dictionary-encoding koi8-r") == "интернет\n"
    with pytest.raises(InputError, match="--dictionary-encoding"):
        tag(text, f"{options} koi.txt")


def test_only_our_own_outputs_are_replaced():
    write("gold/test.txt", "Мост цел.")
    write("gold/test.conllu", "precious")
    with pytest.raises(InputError, match=r"test\.conllu would be replaced"):
        call("gold", "-o", "gold/")
    assert Path("gold/test.conllu").read_text() == "precious"
    Path("gold/test.conllu").unlink()
    for word in ("Мост", "Река"):
        write("gold/test.txt", word)
        for target in ("conllu", "lemmas"):
            result = call("gold", "-o", "gold/", "--to", target)
    assert "skipped gold/test.lemmas.txt;" in result.stderr
    assert Path("gold/test.lemmas.txt").read_text("utf-8") == "река\n"
    assert len(list(Path("gold").glob("test*"))) == 3
    assert "Река" in call("gold", "--from", "conllu").stdout
    write("gold/test.conllu", "corrected")
    with pytest.raises(InputError, match="changed since"):
        call("gold", "-o", "gold/")


def test_our_outputs_are_input_like_any_other():
    write("texts/a.txt", "Мост")
    write("texts/b.txt", "Река")
    call("texts", "-o", "tagged/")
    write("tagged/a.conllu", tag("Дом"))
    assert call("tagged", "--from", "conllu", "--to", "lemmas").stdout == "дом\nрека\n"


def test_a_pipe_that_windows_reports_closed_is_a_closed_pipe(ru):
    write("in", "Мост")
    converter = Converter(ru)
    outputs = list(converter.outputs(["in"]))
    stdout = mock.Mock(**{"buffer.write.side_effect": OSError(errno.EINVAL, "Invalid argument")})
    with mock.patch.multiple(sys, platform="win32", stdout=stdout), pytest.raises(BrokenPipeError):
        Destinations(None, {"in": Path("in")}, ".conllu", []).write(outputs, converter.writer)


def test_no_file_is_skipped_in_silence():
    for name in ("in/time.table.txt", "elsewhere/linked.txt", "in/a.docx", "in/.hidden.txt"):
        write(name, "Мост")
    Path("in/link").symlink_to("../elsewhere")
    Path("in/loop").symlink_to(".")
    result = call("in", "--to", "jsonl")
    files = [json.loads(line)["file"] for line in result.stdout.splitlines()]
    assert files == ["in/link/linked.txt", "in/time.table.txt"]
    assert "skipped in/.hidden.txt, in/a.docx, in/loop;" in result.stderr


def test_a_descriptor_is_written_to_and_not_replaced():
    write("log", "OLD\n")
    with open("log", "ab") as log:
        Path("alias").symlink_to(f"/dev/fd/{log.fileno()}")
        tag("Мосты", f"--to lemmas -o /dev/fd/{log.fileno()}")
        tag("Реки", "--to lemmas -o alias")
    assert Path("log").read_text("utf-8") == "OLD\nмост\nрека\n"


def test_a_read_only_output_is_named(monkeypatch):
    def refuse_the_output(path, *arguments, real=os.open, **options):
        if Path(path).name == "out":  # as permissions would, if tests never ran as root
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **options)

    write("out", "precious")
    monkeypatch.setattr(os, "open", refuse_the_output)
    with pytest.raises(InputError, match=r"^out: cannot write there: Permission denied"):
        tag("Мост", "-o out")
    assert sorted(os.listdir()) == ["in", "out"]
