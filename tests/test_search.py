import pickle

import pytest

import kuzdra
from kuzdra import search


def test_lemmatize(ru):
    assert ru.lemmatize("Мосты, реки — Москвы!") == ["мост", "река", "москва"]
    assert {"очки", "очко"} <= set(ru.lemmatize("очки", every=True))
    assert {"духи", "дух", "женский"} <= set(ru.lemmatize("Духи женские", every=True))


@pytest.mark.parametrize("every", [False, True])
def test_many_texts_give_what_each_does(ru, every):
    texts = ["Белки и стекла", "", "...", "очки"]
    assert list(ru.lemmatize_many(texts, every=every)) == [
        ru.lemmatize(t, every=every) for t in texts
    ]
    with pytest.raises(TypeError, match="many texts"):
        ru.lemmatize_many("очки")


def test_a_group_has_its_word_and_offsets_and_the_chosen_lemma_first(ru):
    text = "«Мосты» собраны из ста\u0301ли!"
    groups = ru.lemma_groups(text)
    assert [group.text for group in groups] == [text[g.start : g.end] for g in groups]
    assert [group.lemmas[0] for group in groups] == ru.lemmatize(text)
    assert (groups[0], groups[-1].lemmas) == (("Мосты", 1, 6, ("мост",)), ("сталь", "стать"))
    assert search.lemma_groups(pickle.loads(pickle.dumps(ru(text)))) == groups


@pytest.mark.parametrize(
    ("document", "query"),
    [
        ("Дни стали короче.", "стали"),
        ("Мы долго говорили с Верой Орловой о театре.", "верой орловой"),
        ("Он стал заведующим складом.", "заведующим"),
        ("Роман написал Н. Гоголь.", "н. гоголь"),
        ("Компания Брындекс выросла.", "брындекс"),
        ("Ёлки растут в лесу.", "елки"),
    ],
)
def test_a_query_meets_its_document(ru, document, query):
    indexed = set(ru.lemmatize(document))
    assert {bool(indexed & set(group.lemmas)) for group in ru.lemma_groups(query)} == {True}


def test_a_query_in_lower_case_meets_the_users_acronym():
    en = kuzdra.load("en", dictionary={"IT": "technology"})
    assert [en.lemma_groups(word)[0].lemmas for word in ("IT", "It", "it")] == [
        ("technology",),
        ("it",),
        ("it", "technology"),
    ]
