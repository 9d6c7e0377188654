"""The forms of a word whose lexicon was induced from a treebank and word lists.

Such a lexicon may hold a lexeme in several partial paradigms, which are joined here. They have
rival forms, of which some are typos or relics, and gaps, which `analogy` fills.
"""

from collections.abc import Mapping

from kuzdra.lexicon.induce import LISTED
from kuzdra.lexicon.paradigms import LexicalTag
from kuzdra.tags import Features, format_features
from kuzdra.text.casing import match_case
from kuzdra.words.analogy import Analogy, Entry, LemmaIndex
from kuzdra.words.analysis import Analysis, Analyzer
from kuzdra.words.cells import NOUNS, is_same_cell
from kuzdra.words.forms import Forms, UsualForms

_MOST_KNOWN_FORMS = 8
"""So many of a lexeme's forms are enough to go by."""
_CASELESS_NOUN = LexicalTag("NOUN", "Number=Sing")


class InducedForms(Forms):
    """Finds a form among all the paradigms of a lemma, or makes it from them."""

    def __init__(self, analyzer: Analyzer, usual_forms: UsualForms) -> None:
        super().__init__(analyzer, usual_forms)
        self.index = LemmaIndex(self.lexicon)
        self._analogy = Analogy(self.index, self.cells)

    def of_word(self, word: str, wanted: Features, upos: str | None = None) -> str | None:
        lemma = self.analyzer.normalizer.key(word)
        for tag in self._unlisted_headforms(word, wanted):
            if upos in (None, tag.upos) and (
                form := self._of_entry(word, lemma, Entry(lemma, tag), wanted)
            ):
                return form
        return super().of_word(word, wanted, upos)

    def of_reading(self, reading: Analysis, wanted: Features) -> str | None:
        paradigms, tag = self.paradigms, self.paradigms.tag(reading.slot)
        if tag.marks == "lemma":
            return None
        if tag.upos in NOUNS and not reading.is_known:  # a guess is no authority on gender
            features = {name: value for name, value in tag.features.items() if name != "Gender"}
            tag = LexicalTag(tag.upos, format_features(features))
        source = Entry(paradigms.form(reading.stem, reading.slot), tag)
        head = paradigms.lemma_slots.item(reading.slot) if reading.is_known else None
        return self._of_entry(reading.word.strip(), self.headword(reading), source, wanted, head)

    def likely_guesses(self, guesses: list[Analysis], upos: str | None) -> list[Analysis]:
        """The lexicon may know a lexeme, and not this form of it."""
        listed = [each for each in guesses if self.index.entries(self.headword(each), each.upos)]
        if any(not upos or self.analyzer.can_be(each, upos) for each in listed):
            return listed
        return super().likely_guesses(guesses, upos)

    def _unlisted_headforms(self, word: str, wanted: Features) -> list[LexicalTag]:
        """What else the word may be the lemma of, than its readings say."""
        readings = self.analyzer.readings(word)
        tags = [self.paradigms.tag(each.slot) for each in readings]
        if readings and readings[0].is_known:
            # A list of verbs has podcast, which is a noun all the same.
            is_listed_verb = all(tag.upos == "VERB" and LISTED in tag.marks for tag in tags)
            is_noun = (
                is_listed_verb
                and wanted.keys() == {"Number"}
                and self.headword(readings[0]) == word.lower()
            )
            return [_CASELESS_NOUN] if is_noun and _CASELESS_NOUN in self.paradigms.tags else []
        # A treebank may have shown only other forms of a lemma.
        lemma = self.analyzer.normalizer.key(word)
        guessed = {
            tag.upos
            for each, tag in zip(readings, tags, strict=True)
            if tag.features and self.headword(each) == lemma
        }
        return [
            tag
            for tag in self.index.headforms(lemma)
            if tag.marks == "lemma" and tag.upos not in guessed
        ]

    def _of_entry(
        self, word: str, lemma: str, source: Entry, wanted: Features, head: int | None = None
    ) -> str | None:
        entries = self.index.entries(lemma, source.tag.upos)
        if not entries and head is not None:  # a word of the user's dictionary
            entries = self.index.paradigm(lemma, head)
        if _contradicts_gender(entries, wanted):
            return None
        if self.cells.has(source.tag, wanted):
            return word
        usual = self.usual_forms.get(lemma, {})
        form = self._listed_form(source, entries, wanted, usual)
        form = form or self._analogy.form(source, self._known_forms(entries, usual), wanted)
        return word if form == source.form else form and match_case(form, word)

    def _listed_form(
        self, source: Entry, entries: list[Entry], wanted: Features, usual: Mapping[str, str]
    ) -> str | None:
        cells = self.cells
        fitting = [
            each
            for each in entries
            if cells.has(each.tag, wanted) and cells.keeps(source.tag, each.tag, wanted)
        ]
        if not fitting:
            return None
        nearest = min(
            fitting,
            key=lambda each: cells.distance(source.tag, each.tag, wanted),
        )
        return self._likeliest(_in_cell(fitting, nearest.tag), entries, usual)

    def _known_forms(self, entries: list[Entry], usual: Mapping[str, str]) -> list[Entry]:
        """One for each cell; first those of word lists, and the plainest."""
        tags = sorted(
            {each.tag for each in entries},
            key=lambda tag: (LISTED not in tag.marks, len(tag.features), tag),
        )
        return [
            Entry(self._likeliest(_in_cell(entries, tag), entries, usual), tag)
            for tag in tags[:_MOST_KNOWN_FORMS]
        ]

    def _likeliest(
        self, rivals: list[Entry], entries: list[Entry], usual: Mapping[str, str]
    ) -> str:
        """The rival with the best witnesses: typos and relics have few."""

        def support(form: str) -> tuple[int, ...]:
            here = [each.tag for each in rivals if each.form == form]
            anywhere = [each.tag for each in entries if each.form == form]
            homonyms = map(self.paradigms.tag, self.lexicon.listed(form))
            return (
                sum(usual.get(tag.feats) == form for tag in here),
                len({LISTED in tag.marks for tag in anywhere}),
                sum(LISTED not in tag.marks for tag in here),
                any(LISTED not in tag.marks for tag in homonyms),
                len(here) - len(anywhere),  # swam, for swum is the participle too
                len(form),  # controlled, not controled
            )

        forms = dict.fromkeys(each.form for each in rivals)
        return max(forms, key=support) if len(forms) > 1 else rivals[0].form


def _in_cell(entries: list[Entry], cell: LexicalTag) -> list[Entry]:
    return [each for each in entries if is_same_cell(each.tag.features, cell.features)]


def _contradicts_gender(entries: list[Entry], wanted: Features) -> bool:
    """A noun's gender is no matter of form."""
    genders = {each.tag.features.get("Gender") for each in entries if each.tag.upos == "NOUN"}
    return bool(genders - {None}) and "Gender" in wanted and wanted["Gender"] not in genders
