import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kuzdra
from kuzdra.tags import UPOS

TEXT = "Мост собран из стали. Рабочие стали красить его весной, когда сошёл лёд."


def readings(doc):
    return [(t.upos, str(t.feats), t.lemma) for t in doc]


@pytest.mark.parametrize(
    ("model", "text", "word", "upos", "lemma", "feats"),
    [
        ("ru", "Мост собран из стали.", "стали", "NOUN", "сталь", "Case=Gen"),
        ("ru", "Дни стали короче.", "стали", "VERB", "стать", "Number=Plur"),
        ("ru", "Мы сидели в саду.", "саду", "NOUN", "сад", "Case=Loc"),
        ("ru", "Я желаю вам здоровья и счастья.", "счастья", "NOUN", "счастье", "Case=Gen"),
        ("ru", "Я лечу в Москву.", "лечу", "VERB", "лететь", "Person=1"),
        ("ru", "Это стоит 500 рублей.", "стоит", "VERB", "стоить", "Person=3"),
        ("ru", "У окна стоит стол.", "стоит", "VERB", "стоять", "Person=3"),
        ("ru", "Письмо, написанное вчера, ушло.", "написанное", "VERB", "написать", "Voice=Pass"),
        ("ru", "Мы говорили с Анной Петровой.", "Петровой", "PROPN", "Петрова", "Case=Ins"),
        ("ru", "Позвоните Ольге Сергеевне.", "Сергеевне", "PROPN", "Сергеевна", "Case=Dat"),
        ("ru", "Это сказал Н. Гоголь.", "Н.", "PROPN", "Н", "Abbr=Yes"),
        ("ru", "Дом построен в 1905 г. купцом.", "г.", "NOUN", "год", "Abbr=Yes"),
        ("ru", "B городе тихо.", "B", "ADP", "в", "_"),
        ("ru", "Приехали Соколовы.", "Соколовы", "PROPN", "Соколов", "Number=Plur"),
        ("ru", "Шмыглая бурзяка кувадно мяргнула.", "бурзяка", "NOUN", "бурзяка", "Case=Nom"),
        ("ru", "летом поедем в крым", "крым", "PROPN", "Крым", "Case=Acc"),
        ("ru", "Он работает в ЦНИТС давно.", "ЦНИТС", "PROPN", "ЦНИТС", "_"),
        (
            "ru",
            "Мы весь день шмякотили брынделями.",
            "шмякотили",
            "VERB",
            "шмякотить",
            "Tense=Past",
        ),
        ("ru", "Он сказал goodbye и ушёл.", "goodbye", "X", "goodbye", "Foreign=Yes"),
        ("ru", "Он написал λόγος на доске.", "λόγος", "X", "λόγος", "Foreign=Yes"),
        ("en", "The children were hoping for snow.", "hoping", "VERB", "hope", "_"),
        ("en", "They can’t swim.", "n’t", "PART", "not", "_"),
        ("en", "He blorped three snarks.", "snarks", "NOUN", "snark", "Number=Plur"),
        ("lt", "Vaikai žaidžia kieme.", "kieme", "NOUN", "kiemas", "Case=Loc"),
        ("lt", "Jis skaĩto knỹgą.", "knỹgą", "NOUN", "knyga", "Case=Acc"),
    ],
)
def test_words_in_context(request, model, text, word, upos, lemma, feats):
    token = next(t for t in request.getfixturevalue(model)(text) if t.text == word)
    assert (token.upos, token.lemma) == (upos, lemma)
    assert feats == "_" or feats in str(token.feats).split("|")


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("а", "а\u0301"),
        lambda text: text.replace("о", "о\u0300"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("ё", "е"),
        lambda text: text.translate(str.maketrans("аоесрМ", "aoecpM")),
        lambda text: text.replace("ст", "с\u00adт").replace("ра", "р\u200bа"),
        lambda text: text.replace(" ", "\u00a0"),
        str.upper,
        str.lower,
    ],
)
def test_spelling_changes_neither_tag_nor_lemma(ru, respell):
    assert readings(ru(respell(TEXT))) == readings(ru(TEXT))


def test_unknown_and_foreign_words_are_not_known(ru, en):
    assert [t.is_known for t in ru("куздра hello дом")] == [False, False, True]
    token = en("He said спасибо twice.")[2]
    assert (token.upos, token.is_known) == ("X", False)


WORDS = st.sampled_from([*TEXT.split(), "куздра", "мыла", "печь", "Три", "!", "iPhone", "1812"])
SENTENCES = st.lists(WORDS, min_size=1, max_size=30)


@settings(max_examples=40)
@given(st.lists(SENTENCES, min_size=2, max_size=12))
def test_a_sentence_gets_the_same_result_alone_and_in_any_batch(ru, sentences):
    for together, words in zip(ru.tag_tokens(sentences).sentences, sentences, strict=True):
        alone = ru.tag_tokens([words])
        assert readings(together) == readings(alone)
        assert [t.confidence for t in together] == [t.confidence for t in alone]


def test_a_full_word_cache_changes_nothing():
    tagger = kuzdra.load("ru")
    before = tagger(TEXT)
    assert len(tagger(" ".join(f"слово{number}" for number in range(130_000)))) == 130_000
    assert tagger(TEXT) == before


def test_the_morphorueval_tagset_has_its_own_tags_and_lemmas():
    doc = kuzdra.load("ru", tagset="morphorueval")("Она читает письмо, написанное братом.")
    assert (doc[0].lemma, doc[1].feats["Tense"]) == ("он", "Notpast")
    assert (doc[4].upos, doc[4].lemma) == ("ADJ", "написанный")
    with pytest.raises(kuzdra.InputError, match="choose from ud, morphorueval"):
        kuzdra.load("ru", tagset="penn")


def test_the_lexicon_rules_out_impossible_cases(ru):
    token = ru("Мы говорили о столом.")[3]
    assert {each.feats.get("Case", "Ins") for each in token.alternatives} == {"Ins"}


def test_alternatives_and_feature_probabilities(ru):
    token = ru("стали")[0]
    best, *others = token.alternatives
    assert (best.upos, best.feats, best.lemma) == (token.upos, token.feats, token.lemma)
    assert {each.lemma for each in [best, *others]} >= {"стать", "сталь"}
    assert ru(TEXT)[3].probability("Case", "Gen") > 0.8
    assert ru(TEXT)[3].probability("upos", "VERB") < 0.1


def test_probabilities_agree_with_confidences(ru):
    for token in ru("Из стали глокая куздра мыла 2 XR-7, и всё."):
        shares = [token.probability("upos", upos) for upos in UPOS]
        assert sum(shares) == pytest.approx(1, abs=1e-5)
        assert token.probability("upos", token.upos) >= token.confidence - 1e-6


def test_a_text_of_words_that_need_no_context(ru):
    assert [(t.upos, t.confidence > 0.99) for t in ru.tag_tokens([[","]])] == [("PUNCT", True)]


def test_spelling_restores_yo(ru):
    doc = ru("Еж нашел зеленое ведро, и все было хорошо.")
    assert " ".join(t.spelling for t in doc) == "Ёж нашёл зелёное ведро , и всё было хорошо ."
