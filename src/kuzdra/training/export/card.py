"""The model card: what a model was trained on, under which licences, and how well it does."""

from collections import Counter
from pathlib import Path

import kuzdra
from kuzdra.evaluation.scoring import Evaluation, evaluate, evaluate_sentences
from kuzdra.model.card import Card, Provenance
from kuzdra.tagger import Tagger
from kuzdra.training.fingerprints import file_hash, portable_settings
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.materials import Materials
from kuzdra.training.recipe import Recipe

Scores = dict[str, dict[str, float]]
"""By set and metric."""


def describe_training(
    materials: Materials, name: str, earlier: BaseModel | None, commits: dict[str, str]
) -> Card:
    """`earlier` is the model that was fine-tuned or started from. It passes its credits on."""
    recipe = materials.recipe
    data, notes = _credits(materials), recipe.notes
    if earlier:
        inherited = [line for line in earlier.card["data"] if line not in data]
        data += (f"By way of {_origin(earlier)}: {line}" for line in inherited)
        how = "Fine-tuned from" if recipe.init else "Training started from the weights of"
        notes = [*earlier.card["notes"], *notes, f"{how} {_origin(earlier)}."]
    architecture: str = recipe.arch
    if recipe.ensemble > 1:
        architecture += f", an ensemble of {recipe.ensemble}"
    if recipe.careful or recipe.compact:
        architecture += ", with a careful vote"
    return Card(
        name=recipe.name or name,
        description=recipe.description,
        licence=recipe.licence or (earlier.card["licence"] if earlier else ""),
        architecture=architecture,
        tagsets=materials.tagsets,
        made_by=f"kuzdra {kuzdra.__version__}, seed {recipe.seed}",
        data=data,
        notes=list(dict.fromkeys(notes)),
        provenance=_provenance(recipe, commits),
    )


def _origin(earlier: BaseModel) -> str:
    return Path(earlier.name).name.removesuffix(".kuzdra")


def _credits(materials: Materials) -> list[str]:
    recipe = materials.recipe
    words: Counter[str] = Counter()
    for corpus in materials.corpora:
        if corpus.train:
            credit = corpus.file.credit or Path(corpus.file.path).name
            words[credit] += sum(len(sentence.forms) for sentence in corpus.train)
    lines = [f"{credit}: {count:,} words" for credit, count in words.items()]
    if recipe.is_taught:
        teacher = recipe.teacher.transformer
        labeller = f"a teacher built on {Path(teacher).name}" if teacher else "an ensemble"
        sources = dict.fromkeys(file.credit or Path(file.path).name for file in recipe.raw)
        lines.append(f"Raw text, model-labelled by {labeller}: {'; '.join(sources)}")
    return lines


def _provenance(recipe: Recipe, commits: dict[str, str]) -> Provenance:
    settings = portable_settings(recipe)
    if Path(recipe.teacher.transformer).is_absolute():
        settings["teacher"]["transformer"] = Path(recipe.teacher.transformer).name
    files = {file_hash(path): Path(path).name for path in recipe.files}
    return Provenance({phase: c for phase, c in commits.items() if c}, settings, files)


def score(materials: Materials, tagger: Tagger, suffix: str = "") -> Scores:
    """On the development and test sets, with gold tokens. `suffix` follows each set's name."""
    results: dict[str, Evaluation] = {}
    for tagset in tagger.tagsets:
        if dev := [s for c in materials.corpora if c.tagset == tagset for s in c.dev]:
            results[f"development ({tagset})"] = evaluate_sentences(
                dev, tagger.with_tagset(tagset), tagset == "morphorueval"
            )
    for test in materials.recipe.test:
        results[test.name] = evaluate(test.paths, tagger, encoding=materials.recipe.encoding)
    return {
        name + suffix: {metric: round(value, 2) for metric, value in result.scores.items()}
        for name, result in results.items()
    }
