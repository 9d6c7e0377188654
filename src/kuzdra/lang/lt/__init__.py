"""Lithuanian: the one rule that neither its treebank nor its word list shows."""

from kuzdra.lang.base import Language
from kuzdra.tags import Features
from kuzdra.text.casing import match_case
from kuzdra.words.analysis import Analysis
from kuzdra.words.induced_forms import InducedForms
from kuzdra.words.inflection import Inflector


class LithuanianForms(InducedForms):
    """A man's name in -as is called in -ai (Jonai), where a common noun has -e (pone)."""

    def of_reading(self, reading: Analysis, wanted: Features) -> str | None:
        number = wanted.get("Number", reading.feats.get("Number"))
        is_person = reading.upos == "PROPN" and reading.feats.get("NameType") != "Geo"
        if is_person and wanted.get("Case") == "Voc" and number == "Sing":
            lemma = reading.lemma.lower()
            if lemma.endswith("as"):
                return match_case(lemma.removesuffix("as") + "ai", reading.word.strip())
        return super().of_reading(reading, wanted)


class LithuanianInflector(Inflector):
    """The neutral inflector, with the vocative of names."""

    forms_class = LithuanianForms


class Lithuanian(Language):
    """Lithuanian has no dictionary here: its lexicon is induced."""

    code = "lt"
    inflector = LithuanianInflector


LANGUAGE = Lithuanian()
