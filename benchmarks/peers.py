"""Each tagger as a function from texts to the number of tokens whose tag and lemma it read out.

Every peer is used as its documentation recommends for speed, and imported only when it is asked
for, since each lives in an environment of its own.
"""

import functools


def kuzdra(model):
    import kuzdra

    tagger = kuzdra.load(model)

    def run(texts):
        count = 0
        for doc in tagger.pipe(texts) if len(texts) > 1 else map(tagger, texts):
            for token in doc:
                _ = token.upos, token.feats, token.lemma
            count += len(doc)
        return count

    return run


def natasha(_):
    import natasha

    segmenter, vocabulary = natasha.Segmenter(), natasha.MorphVocab()
    tagger = natasha.NewsMorphTagger(natasha.NewsEmbedding())

    def run(texts):
        sentences = [
            [token.text for token in segmenter.tokenize(sentence.text)]
            for text in texts
            for sentence in segmenter.sentenize(text)
        ]
        count = 0
        for markup in tagger.map(filter(None, sentences)):
            for token in markup.tokens:
                _ = vocabulary.lemmatize(token.text, token.pos, token.feats)
            count += len(markup.tokens)
        return count

    return run


def pymorphy3(_, cached=False):
    import pymorphy3
    import razdel

    analyzer = pymorphy3.MorphAnalyzer()

    def read(word):
        best = analyzer.parse(word)[0]
        return best.tag, best.normal_form

    read = functools.cache(read) if cached else read
    return lambda texts: len([read(t.text) for text in texts for t in razdel.tokenize(text)])


def spacy(_):
    import spacy

    return _through_spacy(spacy.load("en_core_web_sm", exclude=["parser", "ner", "senter"]))


def kuzdra_in_spacy(model):
    import spacy

    nlp = spacy.blank(model)
    nlp.add_pipe("kuzdra")
    return _through_spacy(nlp)


def _through_spacy(nlp):
    def run(texts):
        count = 0
        for doc in nlp.pipe(texts):
            for token in doc:
                _ = token.pos_, token.morph, token.lemma_
            count += len(doc)
        return count

    return run


TAGGERS = {
    "kuzdra": kuzdra,
    "released": kuzdra,
    "kuzdra-in-spacy": kuzdra_in_spacy,
    "natasha": natasha,
    "pymorphy3": pymorphy3,
    "pymorphy3-cached": functools.partial(pymorphy3, cached=True),
    "spacy": spacy,
}
