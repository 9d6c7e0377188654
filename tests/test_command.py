import gzip
import json
import lzma
import os
import shlex
import signal
import subprocess
import time

import pytest
from conftest import COMMAND, output, refusal, run
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import kuzdra
from kuzdra.cli import app
from kuzdra.parallel import ordered_map

TEXT = "Мост собран из стали.\n\nДни стали короче.\n"
CONLLU = """\
# sent_id = a-1
# text = Дома нет
1-2\tДоманет\t_\t_\t_\t_\t_\t_\t_\tNote=1
1\tДома\tWRONG\tSYM\tXP\tno features\t2\tnsubj\t2:nsubj\tGloss=a b|SpaceAfter=No
2\tнет\t_\t_\t_\t_\t0\troot\t0:root\t_
2.1\tбыло\tбыть\tAUX\t_\t_\t_\t_\t2:cop\t_
3\t10 000\t_\t_\t_\t_\t2\tdep\t_\t_

"""


def rows(conllu):
    return [line.split("\t") for line in conllu.split("\n") if line and line[0] != "#"]


def unpredicted(conllu):
    lines = (line.split("\t") for line in conllu.split("\n"))
    return [[*r[:2], r[4], *r[6:]] if r[0].isdigit() else r for r in lines]


def test_conllu_output():
    assert output("tag", "-m", "en", stdin="I don't.\n").replace("\t", " ").split("\n")[:5] == [
        "# newpar",
        "# sent_id = 1",
        "# text = I don't.",
        "1 I I PRON _ Case=Nom|Number=Sing|Person=1|PronType=Prs _ _ _ _",
        "2-3 don't _ _ _ _ _ _ _ SpaceAfter=No",
    ]


def test_jsonl_output():
    lines = output("tag", "-m", "ru", "--to", "jsonl", stdin=TEXT).splitlines()
    first, second = map(json.loads, lines)
    assert (first["line"], second["line"], second["text"]) == (1, 3, "Дни стали короче.")
    token = first["tokens"][3]
    assert (token["start"], token["end"], token["lemma"], token["feats"]["Case"]) == (
        15,
        20,
        "сталь",
        "Gen",
    )


@pytest.mark.parametrize("source", ["text", "lines"])
def test_lemmas_keep_the_lines(source):
    text = "\nМосты из\nстали.\n\n!!!\nРеки"
    lemmas = output("tag", "-m", "ru", "--from", source, "--to", "lemmas", stdin=text)
    assert [len(line.split()) for line in lemmas.split("\n")] == [0, 2, 1, 0, 0, 1, 0]
    assert lemmas.startswith("\nмост из\n")


def test_a_table_cannot_act_on_the_terminal():
    conllu = "1\t\x1b[2J\x9b\u202eдом" + "\t_" * 8
    table = output("tag", "-m", "ru", "--from", "conllu", "--to", "table", stdin=conllu)
    assert table.startswith(r"\x1b[2J\x9b\u202eдом")
    assert table.replace("\n", "").isprintable()


def test_conllu_passes_through():
    tagged = output("tag", "-m", "ru", "--from", "conllu", stdin=CONLLU)
    assert unpredicted(tagged) == unpredicted(CONLLU)
    assert rows(tagged)[1][2] in ("дом", "дома")
    with_confidence = output("tag", "-m", "ru", "--from", "conllu", "--confidence", stdin=CONLLU)
    assert rows(with_confidence)[1][9].startswith("Confidence=0.")
    assert rows(with_confidence)[1][9].endswith("|Gloss=a b|SpaceAfter=No")


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*"\t\n\r\0\x85\u2028\u200b #_.", "don't", "I", "é"])).map("".join))
def test_what_we_write_is_valid_and_reads_back(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("round")
    (folder / "in").write_bytes(f"Well, it is written here. {text}".encode() + b" word" * 50)
    for source, name, result in (("text", "in", "once"), ("conllu", "once", "twice")):
        arguments = [
            "tag",
            "-m",
            "en",
            "--from",
            source,
            str(folder / name),
            "-o",
            str(folder / result),
        ]
        assert CliRunner().invoke(app, arguments).exit_code == 0
    written = (folder / "once").read_text(encoding="utf-8")
    assert written == (folder / "twice").read_text(encoding="utf-8")
    assert written.splitlines() == written.split("\n")[:-1]
    assert all(len(row) == 10 and all(row) for row in rows(written))


@pytest.mark.parametrize(
    ("name", "data", "options"),
    [
        ("bom.txt", TEXT.encode("utf-8-sig"), []),
        ("crlf.txt", TEXT.replace("\n", "\r\n").encode(), []),
        (
            "blank lines и пробелы.txt",
            f"\n\n{TEXT}".replace("\n\n", "\n \n\n").strip().encode(),
            [],
        ),
        ("a.txt.gz", gzip.compress(TEXT.encode()), []),
        ("a.txt.xz", lzma.compress(TEXT.encode()), []),
        ("windows.txt", TEXT.encode("cp1251"), ["--encoding", "cp1251"]),
        ("notepad.txt", TEXT.encode("utf-16"), ["--encoding", "utf-16"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_as_people_save_them(tmp_path, name, data, options):
    (tmp_path / name).write_bytes(data)
    locale = {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252"}
    clean = output("tag", "-m", "ru", stdin=TEXT)
    assert output("tag", "-m", "ru", tmp_path / name, *options, env=locale) == clean


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (
            TEXT.encode("cp1251"),
            [],
            "in.txt:1: the text is not in UTF-8; name its encoding with --encoding",
        ),
        (TEXT.encode("utf-16"), [], "--encoding"),
        (TEXT.encode("utf-16-le"), [], "--encoding"),
        (TEXT.encode(), ["--encoding", "klingon"], "unknown encoding"),
        (CONLLU.encode(), [], "--from conllu"),
        (CONLLU.replace("\troot", "").encode(), ["--from", "conllu"], "in.txt:5: "),
        (b"The quick brown fox jumps over the lazy dog. " * 5, [], "try -m en"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_destroys_nothing(tmp_path, data, options, message):
    (tmp_path / "in.txt").write_bytes(data)
    (tmp_path / "out").write_text("precious")
    assert message in refusal("tag", "-m", "ru", "in.txt", "-o", "out", *options, cwd=tmp_path)
    assert (tmp_path / "out").read_text() == "precious"
    assert len(list(tmp_path.iterdir())) == 2


def test_missing_things_are_named():
    assert "nothing.txt: no such file" in refusal("tag", "-m", "ru", "nothing.txt")
    assert "de: no such model" in refusal("tag", "-m", "de")
    assert run("tag").returncode == 2


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    assert "also an input" in refusal("tag", "-m", "ru", "a.txt", "-o", "./a.txt", cwd=tmp_path)
    assert (tmp_path / "a.txt").read_text(encoding="utf-8") == TEXT


def test_folders(tmp_path):
    (tmp_path / "in" / "deep").mkdir(parents=True)
    for name, text in (("a.txt", TEXT), ("deep/b.txt", TEXT), ("empty.txt", "")):
        (tmp_path / "in" / name).write_text(text, encoding="utf-8")
    joined = output("tag", "-m", "ru", "in", cwd=tmp_path).split("\n")
    assert [line for line in joined if "newdoc" in line] == [
        "# newdoc id = in/a.txt",
        "# newdoc id = in/deep/b.txt",
    ]
    assert [line[-1] for line in joined if "sent_id" in line] == list("1234")
    output("tag", "-m", "ru", "in", "--to", "lemmas", "-o", "out/", cwd=tmp_path)
    assert (tmp_path / "out/deep/b.lemmas.txt").read_text(encoding="utf-8").startswith("мост ")
    assert (tmp_path / "out/empty.lemmas.txt").read_text() == ""


@pytest.mark.parametrize("source", ["text", "lines"])
def test_one_huge_line_is_tagged_as_a_whole_text(ru, tmp_path, source):
    text = " ".join(f"Дом {number} стоит у реки, т. е. рядом." for number in range(14_000))
    (tmp_path / "in.txt").write_text(text, encoding="utf-8")
    arguments = ["tag", "-m", "ru", tmp_path / "in.txt", "--from", source]
    assert output(*arguments, "--to", "lemmas") == " ".join(ru.lemmatize(text)) + "\n"
    tagged = output(*arguments)
    assert (tagged.count("# sent_id"), tagged.count("# new")) == (14_000, 1)
    assert output(*arguments, "--jobs", "2") == tagged


def start(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes, start_new_session=True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_typed_line_is_answered_at_once_and_ctrl_c_ends_the_run(jobs):
    with start("tag", "-m", "ru", "--from", "lines", "--to", "lemmas", "--jobs", jobs) as process:
        process.stdin.write("Мосты и реки\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == "мост и река\n"
        process.stdin.write(("Мосты целы. " * 400 + "\n").encode())
        process.stdin.flush()
        assert process.stdout.readline().decode().count("мост") == 400
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read() == b"kuzdra: interrupted\n"


def test_ctrl_c_pressed_again_and_again_leaves_nothing_behind(tmp_path):
    (tmp_path / "in.txt").write_text(TEXT * 200_000, encoding="utf-8")
    arguments = ["tag", "-m", "ru", tmp_path / "in.txt", "-o", tmp_path / "out", "--jobs", 2]
    with start(*arguments) as process:
        while not any(tmp_path.glob(".out*")):
            assert process.poll() is None
            time.sleep(0.01)
        while process.poll() is None:
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
            time.sleep(0.005)
        assert (process.returncode, process.stderr.read()) == (130, b"kuzdra: interrupted\n")
    assert os.listdir(tmp_path) == ["in.txt"]


def test_the_verdict_on_a_pipe_does_not_depend_on_its_pace():
    line = b"The quick brown fox jumps over the lazy dog.\n"
    arguments = ["tag", "-m", "ru", "--from", "lines", "--to", "lemmas"]
    with start(*arguments) as process:
        for _ in range(5):
            process.stdin.write(line)
            process.stdin.flush()
            assert process.stdout.readline()
        _, message = process.communicate()
    assert message.decode() == refusal(*arguments, stdin=line * 5)


def test_closed_and_redirected_streams(tmp_path):
    (tmp_path / "a.txt").write_text("Мосты", encoding="utf-8")
    tag = shlex.join([*COMMAND, "tag", "-m", "ru", "--to", "lemmas"])
    script = f"echo OLD > log; {tag} a.txt -o /dev/stdout >> log <&-; {tag} <&-; {tag} a.txt >&-"
    done = subprocess.run(script, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (tmp_path / "log").read_text(encoding="utf-8") == "OLD\nмост\n"
    assert done.stderr.splitlines() == [
        "kuzdra: standard input is closed: name a file",
        "kuzdra: standard output is closed: name a file with -o",
    ]


def test_workers_report_errors_and_their_own_death():
    assert list(ordered_map(abs, range(-9, 0), 3)) == [*range(9, 0, -1)]
    with pytest.raises(ValueError, match="invalid literal"):
        list(ordered_map(int, ["1", "x"], 2))
    with pytest.raises(kuzdra.KuzdraError, match="died"):
        list(ordered_map(os._exit, [1] * 9, 2))


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    (tmp_path / "in.txt").write_text(TEXT * 20_000, encoding="utf-8")
    with start("tag", "-m", "ru", tmp_path / "in.txt") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_word_commands():
    assert "сталь" in output("analyze", "стали", "-m", "ru")
    assert "сталями" in output("analyze", "стали", "-m", "ru", "--paradigm")
    assert output("inflect", "сталь", "Case=Ins|Number=Plur", "-m", "ru") == "сталями\n"
    assert "no form" in refusal("inflect", "ножницы", "Number=Sing", "-m", "ru")


def test_info_version_and_help():
    card = output("info", "ru")
    assert all(part in card for part in ("CC BY-SA 4.0", "GICR", "Taiga 2.16 test"))
    assert output("--version") == f"kuzdra {kuzdra.__version__}\n"
    assert "kuzdra tag -m ru" in output("--help")
