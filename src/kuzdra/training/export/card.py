"""The model card: what a model was trained on, under which licences, and how well it does."""

from pathlib import Path
from typing import Any

import kuzdra
from kuzdra.evaluation.scoring import Evaluation, evaluate, evaluate_sentences
from kuzdra.tagger import Tagger
from kuzdra.training.fit.base_model import BaseModel
from kuzdra.training.materials import Materials


def describe_training(materials: Materials, name: str, base: BaseModel | None) -> dict[str, Any]:
    recipe = materials.recipe
    words: dict[str, int] = {}
    for corpus in materials.corpora:
        if corpus.train:
            credit = corpus.file.credit or Path(corpus.file.path).name
            words[credit] = words.get(credit, 0) + sum(len(s.forms) for s in corpus.train)
    data = [f"{credit}: {count:,} words" for credit, count in words.items()]
    teacher = recipe.teacher.transformer
    labeller = f"a teacher built on {Path(teacher).name}" if teacher else "an ensemble"
    if recipe.raw:
        sources = dict.fromkeys(file.credit or Path(file.path).name for file in recipe.raw)
        data.append(f"Raw text, model-labelled by {labeller}: {'; '.join(sources)}")
    return {
        "name": recipe.name or name,
        "description": recipe.description,
        "licence": recipe.licence,
        "architecture": recipe.arch + f", an ensemble of {recipe.ensemble}" * (recipe.ensemble > 1),
        "tagsets": materials.tagsets,
        "made_by": f"kuzdra {kuzdra.__version__}, seed {recipe.seed}",
        "data": [*base.card["data"], *data] if base else data,
        "notes": [*base.card["notes"], f"Fine-tuned from {base.card['name']}.", *recipe.notes]
        if base
        else recipe.notes,
        "scores": {},
    }


def score(materials: Materials, tagger: Tagger) -> dict[str, dict[str, float]]:
    """On the development and test sets, with gold tokens, of the model as it was exported."""
    results: dict[str, Evaluation] = {}
    for tagset in materials.tagsets:
        if dev := [s for c in materials.corpora if c.tagset == tagset for s in c.dev]:
            results[f"development ({tagset})"] = evaluate_sentences(
                dev, tagger.with_tagset(tagset), tagset == "morphorueval"
            )
    for test in materials.recipe.test:
        results[test.name] = evaluate(test.paths, tagger, encoding=materials.recipe.encoding)
    return {
        name: {metric: round(value, 2) for metric, value in result.scores.items()}
        for name, result in results.items()
    }
