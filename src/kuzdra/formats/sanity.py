"""Refuse input that would be tagged without complaint, and wrongly."""

from kuzdra.errors import InputError
from kuzdra.formats.conllu import sample_forms
from kuzdra.tagger import Tagger

_LEAST_WORDS, _FOREIGN_SHARE, _SAMPLE = 3, 0.9, 1000
_TELLING_LETTERS = {"ru": "аеиоыя", "lt": "ąčęėįšųūž" * 10, "en": "thwy"}


def check_start(text: str, name: str, tagger: Tagger, is_conllu: bool, patient: bool) -> None:
    """Look at a file's first chunk for the wrong format or the wrong language."""
    forms = sample_forms(text)
    if forms and not is_conllu and text.lstrip().startswith(("#", "1\t", "1-")):
        raise InputError(f"{name} is CoNLL-U and not plain text: add --from conllu")
    written = forms if is_conllu else text.split()
    stripped = (each.strip('.,:;!?()"«»') for each in written[:: 1 + len(written) // _SAMPLE])
    words = tagger.normalizer.clean([word for word in stripped if word.isalpha()])
    if len(words) < _LEAST_WORDS * (3 if patient else 1):
        return
    if len(tagger.normalizer.foreign(words)) >= _FOREIGN_SHARE * len(words):
        letters = "".join(words).lower()
        hits = {model: sum(map(letters.count, own)) for model, own in _TELLING_LETTERS.items()}
        likely = max(hits, key=hits.__getitem__)
        scripts, model = " or ".join(tagger.normalizer.scripts), tagger.card.get("name")
        raise InputError(
            f"{name}: the text is not in the {scripts} script, so {model!r} is probably the"
            " wrong model" + f"; try -m {likely}" * bool(hits[likely])
        )
