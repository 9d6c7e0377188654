"""Word lists and UniMorph files, as people save them."""

import pytest

import kuzdra
from kuzdra.formats.corpora import read_corpus
from kuzdra.formats.word_lists import read_word_list

WORDS = [("мост", "NOUN"), ("новый", "ADJ"), ("идти", "VERB"), ("дом", "NOUN")]
PARADIGMS = [
    ("мост", "мост", "N;NOM;SG"),
    ("мост", "моста", "N;GEN;SG"),
    ("дом", "дом", "N;NOM;SG"),
    ("дом", "дому", "N;DAT;SG"),
]


def lines(rows, mark="\t", quote=""):
    return "".join(mark.join(quote + cell + quote for cell in row) + "\n" for row in rows)


def saved(tmp_path, text):
    (tmp_path / "words.txt").write_text(text, encoding="utf-8")
    return tmp_path / "words.txt"


@pytest.mark.parametrize(
    "text",
    [
        lines(WORDS),
        lines(WORDS, quote='"'),
        lines(WORDS, ",", '"'),
        lines(WORDS, ";"),
        lines(row[::-1] for row in WORDS),
        lines([("Word", "POS"), *WORDS]),
        lines([("слово", "часть речи"), *WORDS]),
        lines([("tag", "word"), *(row[::-1] for row in WORDS)]),
        lines(WORDS[:2]) + "\n" + lines(WORDS[2:]),
    ],
)
def test_a_word_list_is_read_however_it_was_saved(tmp_path, text):
    _, sentences = read_corpus(saved(tmp_path, text))
    assert [(*s.forms, s.labels[0][0].upos) for s in sentences] == WORDS


@pytest.mark.parametrize(
    "text",
    [
        lines(PARADIGMS),
        lines(PARADIGMS, quote='"'),
        lines(PARADIGMS, ","),
        lines(PARADIGMS[:2]) + "\n" + lines(PARADIGMS[2:]),
        lines([("lemma", "form", "features"), *PARADIGMS]),
        lines((form, lemma, tags) for lemma, form, tags in PARADIGMS),
    ],
)
def test_unimorph_is_read_in_either_order_as_corpus_and_as_lexicon(tmp_path, text):
    path, wanted = saved(tmp_path, text), [row[:2] for row in PARADIGMS]
    _, sentences = read_corpus(path)
    assert [(*s.lemmas, *s.forms) for s in sentences] == wanted
    assert sentences[1].labels == [(("NOUN", "Case=Gen|Number=Sing"),)]
    assert [word[:2] for word in read_word_list(path)] == wanted


def test_running_text_keeps_its_sentences_and_quotation_marks(tmp_path):
    sentence = [('"', "``"), ("Go", "VB"), ("home", "NN"), ('"', "''")]
    _, sentences = read_corpus(saved(tmp_path, lines(sentence) + "\n" + lines(sentence)))
    assert [s.forms for s in sentences] == [['"', "Go", "home", '"']] * 2


@pytest.mark.parametrize(
    "rows",
    [
        [("S", "мост"), ("A", "новый"), ("S", "дом"), ("S", "стол")],
        [("моста", "мост"), ("новые", "новый"), ("шёл", "идти")],
    ],
)
def test_words_in_the_column_of_tags_are_refused(tmp_path, rows):
    with pytest.raises(kuzdra.InputError, match="second column seems to hold words"):
        read_corpus(saved(tmp_path, lines(rows)))
