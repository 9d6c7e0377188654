"""One folder for each language that has a dictionary or rules of its own.

A folder's `__init__.py` holds `LANGUAGE`, an instance of `lang.base.Language`. It is found by the
folder's name, so adding a language changes nothing elsewhere.
"""

import importlib
import pkgutil
from typing import TYPE_CHECKING

from kuzdra.errors import ModelError

if TYPE_CHECKING:
    from kuzdra.lang.base import Language


def codes() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def language(code: str) -> "Language":
    """The language of this folder or, for an empty code, the neutral one."""
    if code and code not in codes():
        raise ModelError(f"this kuzdra has no rules for the language {code[:40]!r}: upgrade kuzdra")
    found: Language = importlib.import_module(f"{__name__}.{code or 'base'}").LANGUAGE
    return found


def by_dictionary() -> dict[str, "Language"]:
    """The languages that have a dictionary, by the name that `--lexicon` gives it."""
    return {each.dictionary_name: each for each in map(language, codes()) if each.dictionary_name}
