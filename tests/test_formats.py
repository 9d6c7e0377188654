"""Tables, records and markup as input, and each output format."""

import csv
import io
import json
import unicodedata

import pandas
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree
from tagging_files import call, tag, write
from udtools.validator import Validator

from kuzdra import InputError
from kuzdra.formats.names import OutputFormat
from kuzdra.formats.streaming import convert_text

TABLE = 'id,text,note\n1,"Мосты целы, а реки\nнет.",007\n2,,"a ""b"""\n3,Дни стали короче.,\n'
LEMMAS = ["мост целый а река нет", "", "день стать короткий"]
VALIDATOR = Validator(lang="ru", level=2)
BROKEN = "Идут большие работы, и скоро будет закончено строи-\nтельство нового моста через реку.\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def sentences(content, options):
    return [each["text"] for each in objects(tag(content, f"{options} --to jsonl"))]


def as_xml(vertical):
    return etree.fromstring(f"<all>{vertical}</all>")


def conllu_faults(text):
    """What UD's validator finds, apart from the missing tree."""
    lines = [line.split("\t") for line in text.split("\n")]
    for row in lines:
        if row[0].isdigit():
            row[6:8] = ["0", "root"] if row[0] == "1" else ["1", "dep"]
    write("out.conllu", "\n".join(map("\t".join, lines)))
    report = VALIDATOR.incfg["output"] = io.StringIO()
    VALIDATOR.validate_files(["out.conllu"])
    return report.getvalue()


def test_a_table_comes_back_untouched_with_lemmas():
    assert tag(TABLE, "--from csv --to lemmas") == (
        f'id,text,note,lemmas\n1,"Мосты целы, а реки\nнет.",007,{LEMMAS[0]}\n'
        f'2,,"a ""b""",\n3,Дни стали короче.,,{LEMMAS[2]}\n'
    )


@pytest.mark.parametrize(
    "table",
    [
        "\ufeff" + TABLE.replace(",", ";").replace("; ", ", ").replace("\n", "\r\n"),
        TABLE.replace(",", "\t").replace("\t ", ", "),
        TABLE.replace("\n", "\r"),
        TABLE.replace(",", ", "),
        "sep=,\n" + TABLE,
        "Отзывы за май\n\n" + TABLE,
        TABLE.replace("text", "Text ").replace("\n2", "\n \n\n2").rstrip(",\n"),
        TABLE.replace("007", "007,,"),
    ],
)
def test_tables_as_people_save_them(table):
    records = objects(tag(table, "--from csv --field text --to jsonl"))
    assert [(r["id"], r["note"]) for r in records] == [("1", "007"), ("2", 'a "b"'), ("3", "")]
    assert [len(record["tokens"]) for record in records] == [7, 0, 4]
    assert LEMMAS[2] in tag(table, "--from csv --to lemmas")


def test_a_table_from_excel_stays_one():
    table = '\ufeffномер;отзыв\r\n1;"Мосты;\r\nреки"\r\n'
    assert tag(table, "--from csv --field отзыв --to lemmas") == (
        '\ufeffномер;отзыв;lemmas\r\n1;"Мосты;\r\nреки";мост река\r\n'
    )
    old = tag(table[1:].encode("cp1251"), "--from csv --field отзыв --to lemmas --encoding cp1251")
    assert old.startswith("\ufeffномер;")


def test_a_single_column_keeps_its_commas_and_empty_rows():
    table = pandas.read_csv(
        io.StringIO(tag("text\nМосты, реки\n\nДни\n", "--from csv --to lemmas"))
    )
    assert table.fillna("").values.tolist() == [
        ["Мосты, реки", "мост река"],
        ["", ""],
        ["Дни", "день"],
    ]


def test_records_keep_their_own_fields():
    lines = ['{"n": 1.50, "body": "Мост цел. Дни \\u0438дут."}', '{"body": null}', "{}"]
    tagged = tag("\r\n".join(lines), "--from jsonl --field body --to jsonl")
    assert tagged.startswith(lines[0][:-1])
    first, *empty = objects(tagged)
    assert empty == [{"body": None, "tokens": []}, {"tokens": []}]
    assert [token["sentence"] for token in first["tokens"]] == [0, 0, 0, 1, 1, 1]
    assert all(first["body"][t["start"] : t["end"]] == t["text"] for t in first["tokens"])
    with_lemmas = objects(tag("\n".join(lines), "--from jsonl --field body --to lemmas"))
    assert [record["lemmas"] for record in with_lemmas] == ["мост целый день идти", "", ""]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (TABLE.replace(",", ";"), "csv --field body", "no field 'body'.*'id', 'text', 'note'"),
        ('{"id": 1, "body": "Мост"}', "jsonl", "no field 'text'.*'id', 'body'"),
        (",kind,body\n0,text,Мост\n", "csv", "no field 'text'.*'kind', 'body'"),
        ("id,text\n1,Мост, река\n", "csv", "in:2: the row has 3 cells"),
        ('id,text\n1,"Мост\n2,Река\n', "csv", "in:2: the row is not valid CSV"),
        ("text,lemmas\nМост,\n", "csv --to lemmas", "'lemmas' already"),
        ('{"text": "Мост", "tokens": 5}', "jsonl --to jsonl", "'tokens' already"),
        ('{"text": "Мост"}\n{"text": ', "jsonl", "in:2: JSON Lines"),
        ('[{"text": "Мост"}]', "jsonl", "an array"),
        ('{"text": ["Мост"]}', "jsonl", "not a text"),
        ("<a>\n<b>Мост</a>", "xml", "in:2: .*well-formed"),
        ("<a>Мост", "xml", "well-formed"),
        ("Мост", "xml", "well-formed"),
        ("<a>Мост</a>".encode("cp1251"), "xml", "--encoding"),
        ("<p>Мост</p>".encode("cp1251"), "html", "--encoding"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a>Мост&nbsp;цел</a>', "xml", "nbsp"),
        ("<b>Мост" * 3000, "html", "nest"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_bad_input_is_named(content, options, message):
    with pytest.raises(InputError, match=message):
        tag(content, f"--from {options}")


def test_tables_with_other_columns_do_not_share_an_output():
    for name, header in (("a", "id,text"), ("b", "id,text"), ("c", "text,id")):
        write(name, f"{header}\nМост,Мост\n")
    assert call("a", "b", "--from", "csv", "--to", "lemmas").stdout.count("lemmas") == 1
    with pytest.raises(InputError, match="c has other columns"):
        call("a", "c", "--from", "csv", "--to", "lemmas")


def test_only_the_text_of_html_is_tagged():
    page = """<!DOCTYPE html><title>Про мосты</title><style>p {color: red}</style>
    <h1>Мост <!-- старый -->цел</h1>и <a href="x">со<b>бран</b></a> из&nbsp;стали
    и <s>дерева</s><script>let a = "<p>";</script><ul><li>реки<li>моря &amp; горы</ul>"""
    assert sentences(page, "--from html") == [
        "Про мосты",
        "Мост цел",
        "и собран из\xa0стали и дерева",
        "реки",
        "моря & горы",
    ]
    assert sentences("Мост", "--from html") == ["Мост"]
    lines = [each["line"] for each in objects(tag(page, "--from html --to jsonl"))]
    assert lines == [1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (
            """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>Сведения</p></teiHeader>
            <head>Глава</head><p><forename>Иван</forename> <surname>Петров</surname> стро
            <lb break="no"/> ил<lb/>мост <choice> <sic>черес</sic> <corr>через</corr> </choice>
            ре<pb n="2"/>ку</p></TEI>""",
            ["Глава", "Иван Петров строил мост через реку"],
        ),
        ("<r><item><name>мост</name><about>река</about></item></r>", ["мост", "река"]),
        ("<r><t><k>М</k>ост <k>цел</k> давно</t></r>", ["Мост цел давно"]),
        ('<!DOCTYPE r [<!ENTITY b "Мост">]><r>&b; <![CDATA[цел]]></r>', ["Мост цел"]),
        ('<?xml version="1.0" encoding="windows-1251"?><r>Мост</r>'.encode("cp1251"), ["Мост"]),
        ("<r>Мост</r>".encode("utf-16"), ["Мост"]),
        ("", []),
    ],
    ids=range(7),
)
def test_the_text_of_xml(xml, expected):
    assert sentences(xml, "--from xml") == expected


def test_no_outside_entity_is_read(tmp_path):
    write("secret", "Тайна")
    xml = f'<!DOCTYPE r [<!ENTITY s SYSTEM "{(tmp_path / "secret").as_uri()}">]><r>&s;</r>'
    with pytest.raises(InputError, match="outside entities are not read"):
        tag(xml, "--from xml")


def test_a_huge_paragraph_of_markup_is_tagged_as_a_whole():
    xml = "<r><p>" + "Мост <hi>цел</hi> и стоит. " * 12_000 + "</p></r>"
    root = as_xml(tag(xml, "--from xml --to vertical"))
    assert [len(root.findall(path)) for path in ("r/p", "r/p/s", "r/p/s/hi")] == [1, 12_000, 12_000]
    assert {each.text.split()[0] for each in root.iter("hi")} == {"цел"}


def test_vertical_keeps_the_structure():
    xml = '<r><div xml:id="a" n="&lt;1"><p>Да, <name>Иван. Мост</name> &amp;</p><p/></div></r>'
    lines = [line.split("\t")[0] for line in tag(xml, "--from xml --to vertical").splitlines()]
    assert " ".join(lines) == (
        '<r file="in"> <div id="a" n="&lt;1"> <p> <s> Да <g/> , <name> Иван <g/> . </name> </s>'
        " <s> <name> Мост </name> &amp; </s> </p> </div> </r>"
    )
    documents = as_xml(tag(TABLE, "--from csv --to vertical"))
    assert [(doc.get("id"), doc.get("note")) for doc in documents][:2] == [
        ("1", "007"),
        ("2", 'a "b"'),
    ]
    assert len(as_xml(tag("Мост.\n\nРека.\n\nДом.", "--to vertical")).findall("doc/p/s")) == 3


def test_csv_has_a_row_per_token_and_a_column_per_feature():
    written = tag(TABLE, "--from csv --to csv --confidence")
    assert written.startswith("\ufefffile,line,sentence,token,form,lemma,upos,")
    rows = list(csv.DictReader(io.StringIO(written[1:]), restval="short"))
    assert [(row["id"], row["sentence"]) for row in rows] == (
        [("1", "1")] * 7 + [("2", "")] + [("3", "2")] * 4
    )
    assert (rows[0]["lemma"], rows[0]["Number"], rows[0]["Tense"]) == ("мост", "Plur", "")
    assert rows[7]["note"] == 'a "b"'


def test_no_token_becomes_a_formula():
    forms = ["=1+1", "+A1", "-A1", "@SUM(A1)", "a;=1", "-", "-5"]
    conllu = "".join(f"{n}\t{form}" + "\t_" * 8 + "\n" for n, form in enumerate(forms, 1))
    written = tag(conllu, "--from conllu --to csv")
    shown = [row["form"] for row in csv.DictReader(io.StringIO(written))]
    assert shown == ["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "a;=1", "-", "-5"]
    assert '"a;=1"' in written
    assert tag("text\n(@user)\n", "--from csv --to lemmas").endswith(",'@user\n")


def test_spelling_changes_nothing_else():
    text = "\ufeffЕжик  пришел.\r\n\r\n\tЕлка\rрастет "
    for source in ("text", "lines"):
        spelled = tag(text, f"--from {source} --to spelling")
        assert spelled == "\ufeffЁжик  пришёл.\r\n\r\n\tЁлка\rрастёт "
    assert tag("text\nЕжик\n", "--from csv --to spelling") == "text,spelling\nЕжик,Ёжик\n"


def test_groups_answer_each_line_and_record():
    query, empty = objects(tag("«Из стали»\n\n", "--from lines --to groups"))
    assert (query["text"], empty["line"], empty["groups"]) == ("«Из стали»", 2, [])
    assert query["groups"][1] == {
        "text": "стали",
        "start": 4,
        "end": 9,
        "lemmas": ["сталь", "стать"],
    }
    assert [len(r["groups"]) for r in objects(tag(TABLE, "--from csv --to groups"))] == [5, 0, 3]
    _, second = objects(tag("Мост цел. Дни идут.", "--to groups"))
    assert [second["text"][g["start"] : g["end"]] for g in second["groups"]] == ["Дни", "идут"]


@pytest.mark.parametrize("source", ["text", "lines"])
def test_a_stray_carriage_return_keeps_the_lines_in_step(source):
    options = f"--from {source} --to lemmas"
    assert tag("Мосты\rреки\nДни\r\r\nДома\r", options).split("\n")[:2] == ["мост река", "день"]
    assert tag("Мосты\rреки\r", options) == "мост\nрека\n"


def test_a_word_broken_across_lines_breaks_no_format():
    first, second = tag(BROKEN, "--to lemmas").splitlines()
    assert (first.split()[-1], second.split()[0]) == ("строительство", "новый")
    [sentence] = objects(tag(BROKEN, "--to jsonl"))
    assert all(BROKEN[t["start"] : t["end"]] == t["text"] for t in sentence["tokens"])
    english = tag("It is quite clear that the plan simply does-\nn't work at all.", model="en")
    assert "simply doesn't work" in english
    assert conllu_faults(english) == ""
    assert conllu_faults(tag(BROKEN)) == ""
    lines = tag(BROKEN, "--to vertical").splitlines()
    assert all(line.count("\t") == 3 for line in lines if line[0] != "<")


def test_conllu_is_composed_and_records_its_spaces():
    written = tag(unicodedata.normalize("NFD", "Мой  край,\tмой\xa0дом,\nмой сад.\n"))
    assert "# text = Мой край, мой дом, мой сад.\n" in written
    miscs = [line.split("\t")[9] for line in written.split("\n") if "SpacesAfter" in line]
    assert miscs == [f"SpacesAfter={each}" for each in (r"\s\s", r"\t", r"\u00A0", r"\n")]
    assert conllu_faults(written) == ""
    assert "normalization" in conllu_faults(unicodedata.normalize("NFD", written))


PIECES = [
    *"\t\n\r\0\x85\u2028\u200b\xa0\xad #_.|=<&\u0301\u0306",
    "don't",
    "Мост",
    "и",
    "-\n",
    "10 000",
]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), min_size=5).map("".join))
def test_any_text_gives_valid_output(en, text):
    assert conllu_faults(convert_text(en, f"Well. {text}", "conllu")) == ""
    assert len(as_xml(convert_text(en, text, "vertical")).findall(".//s")) == len(
        en(text).sentences
    )
    assert len(list(csv.reader(io.StringIO(convert_text(en, text, "csv"))))) == len(en(text)) + 1


def test_joined_conllu_files_have_distinct_sentence_ids():
    for name in ("a", "b", "c"):
        write(f"gold/{name}.conllu", tag("Мост цел. Река течёт."))
    joined = call("gold", "--from", "conllu").stdout
    assert conllu_faults(joined) == ""
    assert joined.startswith("# newpar\n# sent_id = 1\n")


@pytest.mark.parametrize("target", OutputFormat)
def test_every_input_gives_every_output(target):
    inputs = {
        "text": "Мосты целы.",
        "lines": "Мосты целы.",
        "conllu": tag("Мосты целы."),
        "csv": "text\nМосты целы.",
        "jsonl": '{"text": "Мосты целы."}',
        "html": "<p>Мосты целы.",
        "xml": "<p>Мосты целы.</p>",
    }
    for source, content in inputs.items():
        options = f"--from {source} --to {target}"
        assert ("Мосты" if target == "spelling" else "мост") in tag(content, options)
        assert "мост" not in tag("", options)
