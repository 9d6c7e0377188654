"""Training changes Russian sentences at random, and their labels must stay true."""

import random
from collections import Counter

import numpy as np
import pytest

from kuzdra.training.data.examples import Example, Target
from kuzdra.training.data.noise import Noise
from kuzdra.training.fit.base_model import BaseModel

NAMES = "Ольга Борис Петрович Ильинична Соколов Жукова Самара Воронеж"


@pytest.mark.parametrize("is_taught", [False, True])
def test_a_name_takes_the_case_and_gender_of_the_pronoun_that_it_replaces(ru, is_taught):
    inventory = BaseModel("ru").inventory
    tags, doc = list(inventory.tag_counts["ud"]), ru("Вчера ей долго не спалось!")
    numbers = np.array([tags.index(tag) for tag in doc.tags], np.int16)
    weights = np.ones(len(doc), np.float16) if is_taught else None
    target = Target(np.arange(len(doc), dtype=np.int16), numbers, weights)
    noise, chance = Noise(inventory, Counter([*NAMES.split(), "вчера"])), random.Random(0)

    changed = [noise(Example(doc.forms, {"ud": target}), chance) for _ in range(300)]
    spliced = [each for each in changed if len(each.forms) > len(doc)]
    assert len(spliced) > 100
    for forms, targets, _ in spliced:
        labels = dict(zip(targets["ud"].words.tolist(), targets["ud"].tags, strict=True))
        last = [tags[labels.pop(place)] for place in range(len(forms) - 4, len(forms))]
        assert [tags[labels.pop(0)], *last] == [doc.tags[0], *doc.tags[2:]]
        name = [tags[number] for number in labels.values()]
        assert {(t.upos, t.features["Case"], t.features["Gender"]) for t in name} == {
            ("PROPN", "Dat", "Fem")
        }
