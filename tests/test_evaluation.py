import json

import pytest
from conftest import output, refusal

import kuzdra


def write(path, *sentences):
    """Each sentence is a list of `form lemma upos feats`."""
    is_conllu = path.suffix == ".conllu"
    template = "{}\t{}\t{}\t{}\t_\t{}\t_\t_\t_\t_\n" if is_conllu else "{}\t{}\t{}\t{}\t{}\n"
    blocks = (
        "".join(template.format(n, *word.split()) for n, word in enumerate(words, 1))
        for words in sentences
    )
    path.write_text("\n".join(blocks), encoding="utf-8")
    return path


def test_conll_scores(tmp_path):
    gold = [
        "a a PROPN Case=Nom|NameType=Giv",
        "b _ VERB Tense=Past",
        "c c NOUN Case=Acc",
        ". . PUNCT _",
    ]
    ours = ["a A NOUN Case=Nom", "b x VERB Tense=Pres", "c c NOUN Case=Gen", ". . PUNCT _"]
    result = kuzdra.evaluate(
        write(tmp_path / "g.conllu", gold), predicted=write(tmp_path / "p.conllu", ours)
    )
    assert result.scores == {"UPOS": 75, "UFeats": 50, "Lemmas": 75, "AllTags": 25, "Neutral": 75}


def test_other_tokens_are_scored_by_f1(tmp_path):
    gold = write(tmp_path / "g.conllu", ["ab ab X _", "c c X _"], ["d d X _"])
    ours = write(tmp_path / "p.conllu", ["a a X _", "b b X _", "c c SYM _"], ["d d X _"])
    scores = kuzdra.evaluate(gold, predicted=ours).scores
    assert scores["Words"] == pytest.approx(100 * 2 * 2 / 7)
    assert scores["UPOS"] == pytest.approx(100 * 2 * 1 / 7)
    assert scores["SentenceEnds"] == 100
    other = write(tmp_path / "other.conllu", ["abz ab X _"])
    assert "parts from the gold text" in refusal("evaluate", gold, "--predicted", other)


def test_morphorueval_scores(tmp_path):
    gold = write(
        tmp_path / "g.txt",
        [
            "Ёж ёж NOUN Animacy=Anim|Case=Nom",
            "спит спать VERB Tense=Notpast",
            "так так ADV Degree=Pos",
        ],
        ["рад рад ADJ Variant=Short", "в в ADP _", "дом дом NOUN Case=Acc"],
    )
    ours = write(
        tmp_path / "p.txt",
        ["Ёж Еж PROPN Animacy=Inan|Case=Nom", "спит спать VERB Tense=Pres", "так так PART _"],
        ["рад рад ADJ Variant=Brev", "в в X _", "дом дом NOUN Case=Nom"],
    )
    result = kuzdra.evaluate(gold, predicted=ours)
    assert (result.words, result.scores) == (4, {"Tokens": 75, "Lemmas": 100, "Sentences": 50})


def test_a_model_is_scored_on_gold_tokens_or_raw_text(toy):
    arguments = ["evaluate", toy / "test.conllu", "-m", toy / "toy.kuzdra", "--json"]
    result = json.loads(output(*arguments))
    low, high = result["intervals"]["AllTags"]
    assert 97 < low <= result["scores"]["AllTags"] <= high
    assert json.loads(output(*arguments, "--raw-text"))["scores"] == result["scores"]


def test_training_sentences_are_noticed(toy):
    assert kuzdra.evaluate(toy / "train.conllu", toy / "toy.kuzdra").seen_in_training > 0.8
    assert kuzdra.evaluate(toy / "test.conllu", toy / "toy.kuzdra").seen_in_training == 0


def test_the_report_stands_alone_and_keeps_text_as_text(tmp_path):
    words = ["<script>alert(1)</script> x VERB _", "дом дом <i> Case=Voc", "{{7*7}} x ADV _"]
    gold = write(tmp_path / "g.conllu", words)
    output("evaluate", gold, "-m", "ru", "--report", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert "{{7*7}}" in page
    assert not any(part in page for part in ("<script", "<i>", "src=", "href="))
    assert all(part in page for part in ("Confusion matrices: UPOS", "Unknown", "<svg"))


def test_the_forms_with_wrong_lemmas_are_listed_with_their_sentences(tmp_path):
    gold = write(tmp_path / "g.conllu", ["Мосты мостик NOUN _", "реки река NOUN _"])
    sentence = gold.read_text(encoding="utf-8")
    gold.write_text(f"# sent_id = s-1\n{sentence}\n{sentence}", encoding="utf-8")
    assert kuzdra.evaluate(gold, "ru").lemma_mistakes == [
        ("мосты", "мостик", "мост", 2, 2, ["s-1", "line 5"])
    ]
    printed = output("evaluate", gold, "-m", "ru", "--report", tmp_path / "out.html")
    assert "s-1, line 5" in printed
    assert "s-1, line 5" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_gold_text_in_another_language_is_refused(tmp_path):
    words = "the quick brown foxes were jumping over several lazy dogs".split()
    gold = write(tmp_path / "g.conllu", *[[f"{word} {word} X _" for word in words]] * 20)
    with pytest.raises(kuzdra.InputError, match="try -m en"):
        kuzdra.evaluate(gold, "ru")
    assert kuzdra.evaluate(gold, "ru", any_text=True).words == 200
