"""Lemmas of everyday words, and what a corpus may and may not teach."""

import pytest
from conftest import QUICK, toy_treebank

import kuzdra


def token_of(tagger, text):
    """The token that stands between square brackets."""
    start = text.index("[")
    doc = tagger(text.replace("[", "").replace("]", ""))
    return next(token for token in doc if token.start == start)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Дети [пошли] в школу.", "пойти"),
        ("Он написал письмо [матери].", "мать"),
        ("Они помогли нам [деньгами].", "деньги"),
        ("Вы [помните] моего брата?", "помнить"),
        ("Партия готовится к [выборам].", "выборы"),
        ("Цели трудно [достичь].", "достичь"),
        ("Мы пришли [раньше] всех.", "раньше"),
        ("[Спасииибо] за помощь!", "спасибо"),
        ("Музей открыт в [г.] Казани.", "город"),
        ("Он родился в 1837 [г.] в Москве.", "год"),
        ("Возьмите 150 [г] сахара.", "грамм"),
        ("Школа стоит в [с.] Ивановка.", "село"),
        ("Цитата на [с.] 45 неточна.", "страница"),
        ("Билет стоит 300 [р.] за час.", "рубль"),
        ("Мост через [р.] Оку закрыт.", "река"),
        ("Добавьте 2 [ст.] л. масла.", "столовый"),
        ("Выходите на [ст.] Бологое.", "станция"),
        ("Адрес: ул. Мира, д. 5, [кв.] 12.", "квартира"),
        ("Адрес: ул. Мира, д. 5, [стр.] 2.", "строение"),
        ("Участок в 600 [кв.] м продан.", "квадратный"),
        ("Поезд идёт 5 [ч] без остановок.", "час"),
        ("Буква [д] пишется так.", "д"),
        ("Врач осмотрел несколько [тел].", "тело"),
        ("Да-[с], именно так.", "с"),
        ("Он родом из [Калача-на-Дону].", "Калач-на-Дону"),
        ("Он пилот [Формулы-1].", "Формула-1"),
        ("Продам [б/у] диван.", "б/у"),
        ("Мы придём [позже].", "позже"),
        ("Наш [тел.]: 123-45-67", "телефон"),
        ("[Ок], договорились.", "ок"),
        ("[Сошлися] два богатыря.", "сойтись"),
        ("Это книга [М.] Иванова.", "М"),
        ("Он приехал с [супругой].", "супруга"),
        ("Он долго жил в [Моравии].", "Моравия"),
        ("Пришло [ок.] 1500 человек.", "около"),
        ("Засеяли 12 [га] пшеницы.", "гектар"),
        ("Фильм с участием Клайва [Оушена].", "Оушен"),
        ("Это письмо для Анны [Мешковой].", "Мешкова"),
        ("Он учился у Пьера [Дюбуа].", "Дюбуа"),
        ("Мазь на [нифедипиновой] основе.", "нифедипиновый"),
        ("Это был [суперзлой] пёс.", "суперзлой"),
        ("Это итог [межвидовой] борьбы.", "межвидовой"),
        ("[Банки] выдают кредиты.", "банк"),
        ("[Банки] с вареньем стоят в погребе.", "банка"),
    ],
)
def test_russian_lemmas(ru, text, lemma):
    token = token_of(ru, text)
    assert token.lemma == lemma
    assert token.alternatives[0].lemma == lemma
    assert not token.is_known or lemma in [reading.lemma for reading in ru.analyze(token.text)]


@pytest.mark.parametrize(
    ("text", "upos"),
    [("Да-[с], именно так.", "PART"), ("Комната в 20 [кв.] м.", "ADJ"), ("Это [Ту-154].", "PROPN")],
)
def test_a_sense_brings_its_part_of_speech(ru, text, upos):
    assert token_of(ru, text).upos == upos


@pytest.mark.parametrize("text", ["Он служил в полку.", "Поставь чашку на полку.", "Я мою окна."])
def test_a_homonym_has_one_tag_and_confidence_by_every_way_of_asking(ru, text):
    for token in ru(text):
        best, *others = token.alternatives
        assert (best.upos, best.feats, best.lemma) == (token.upos, token.feats, token.lemma)
        alike = [each for each in (best, *others) if each[:2] == best[:2]]
        assert token.confidence == pytest.approx(sum(each.probability for each in alike), abs=0.01)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("She bought a [Swedish] car.", "Swedish"),
        ("we flew to [mexico] last year", "Mexico"),
        ("It costs [12,500] dollars.", "12500"),
        ("Count your [calories].", "calorie"),
        ("They talked about [brewing].", "brewing"),
    ],
)
def test_english_lemmas_are_spelt_as_usual(en, text, lemma):
    token = token_of(en, text)
    assert token.lemma == lemma
    assert not token.is_known or lemma in [reading.lemma for reading in en.analyze(token.text)]


def test_a_vowel_sign_in_a_lemma_is_no_expansion(tmp_path):
    verbs = [line(1, stem, stem + "ு", "VERB") for stem in ("பேச", "விட", "ஆற்ற")]
    (tmp_path / "train.conllu").write_text(toy_treebank(60) + "\n".join(verbs), encoding="utf-8")
    (tmp_path / "dev.conllu").write_text(toy_treebank(5, seed=1))
    tagger = kuzdra.train(
        tmp_path / "train.conllu", tmp_path / "m", dev=tmp_path / "dev.conllu", quiet=True, **QUICK
    )
    assert tagger.analyze("பேச")[0].lemma == "பேசு"


def test_analyze_lists_a_lexeme_that_the_tagger_never_chooses(ru):
    assert [*dict.fromkeys(each.lemma for each in ru.analyze("помните"))] == ["помнить", "помять"]
    assert {each.lemma for each in ru("Помните")[0].alternatives} == {"помнить"}


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("We met at 5 [pm] today.", "p.m."),
        ("The [PM] spoke today.", "pm"),
        ("Ask [Daniel] about it.", "daniel"),
        ("He [overcame] the problem.", "overcome"),
    ],
)
def test_english_lemmas(en, text, lemma):
    assert token_of(en, text).lemma.lower() == lemma


def line(number, form, lemma, upos="NOUN", feats="_", head="_", relation="_"):
    return f"{number}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t{head}\t{relation}\t_\t_\n"


def test_no_fragment_lone_typo_or_lone_expansion_teaches_a_lemma(tmp_path):
    broken = line(1, "zen", "zenakaturo") + line(2, "akaturo", "_", "X", "_", 1, "goeswith")
    extras = [
        *[broken] * 5,
        line(1, "pilu", "pilumo", feats="Typo=Yes"),
        *[line(1, "gorr", "goro", feats="Typo=Yes")] * 5,
        line(1, "b", "barakimo"),
        *[line(1, "5", "5", "NUM") + line(2, "kg", "kilogramo")] * 5,
    ]
    (tmp_path / "train.conllu").write_text(toy_treebank(60) + "\n".join(extras))
    (tmp_path / "dev.conllu").write_text(toy_treebank(5, seed=1))
    tagger = kuzdra.train(
        tmp_path / "train.conllu", tmp_path / "m", dev=tmp_path / "dev.conllu", quiet=True, **QUICK
    )

    def lemmas(word):
        return {reading.lemma for reading in tagger.analyze(word)}

    assert not {"zenakaturo", "pilumo", "barakimo"} & (lemmas("zen") | lemmas("pilu") | lemmas("b"))
    assert "goro" in lemmas("gorr")
    assert (tagger("5 kg")[1].lemma, tagger("nau kg")[1].lemma) == ("kilogramo", "kg")
