"""What to train and how: the TOML recipes, and the defaults that serve any treebank."""

import dataclasses
import tomllib
import types
import typing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar

from kuzdra.errors import InputError
from kuzdra.formats.files import PathLike, read_chunks

T = TypeVar("T")
Architecture = Literal["default", "charff", "lexlstm", "baseline"]


@dataclass
class CorpusFile:
    path: str
    scheme: str = ""
    """Files of one scheme share an output layer. By default, `ud` or `morphorueval`."""
    repeat: float = 1.0
    """How often it is seen in an epoch; under 1, a new sample each time."""
    hold_out: float = 0.0
    """The share that becomes development data; 1 for a development file."""
    opencorpora: bool = False
    """The file has OpenCorpora's grammemes, and may give a word several analyses."""
    missing: str = ""
    """A part of speech that stands for a missing label."""
    optional_features: dict[str, str] = field(default_factory=dict)
    """For a lemma, a feature that its words may have although the file leaves it out."""
    credit: str = ""


@dataclass
class RawFile:
    path: str
    words: int = 1_000_000_000
    """At most so many are taken, evenly from the whole file."""
    credit: str = ""


@dataclass
class TestFile:
    """Scored once, for the card, when the model is finished."""

    name: str
    paths: list[str]


@dataclass
class Stage:
    """One run of the optimiser. A zero leaves the choice to the corpus's size and the network."""

    epochs: int = 0
    learning_rate: float = 0.0
    batch_words: int = 0
    optimizer: Literal["adam", "rmsprop"] = "adam"
    mix: dict[str, float] = field(default_factory=dict)
    """Factors on the corpora's `repeat`, by scheme. `gold` stands for all those not named."""


@dataclass
class TeacherSettings:
    transformer: str = ""
    """A Hugging Face name or folder. Without one, the teacher is an ensemble of wide BiLSTMs."""
    layers: int = 8
    members: int = 3
    learning_rate: float = 1e-4
    warm_up: Stage = field(default_factory=Stage)
    training: Stage = field(default_factory=Stage)


@dataclass
class Recipe:
    name: str = ""
    description: str = ""
    licence: str = ""
    notes: list[str] = field(default_factory=list)
    corpus: list[CorpusFile] = field(default_factory=list)
    raw: list[RawFile] = field(default_factory=list)
    test: list[TestFile] = field(default_factory=list)
    encoding: str = "utf-8"
    tagsets: list[str] = field(default_factory=list)
    """The schemes that the model can write, its main one first. By default, the first file's."""
    dropped_features: list[str] = field(default_factory=list)
    """`*` drops them all."""
    lexicons: list[str] = field(default_factory=list)
    """`opencorpora`, or word lists that join the lexicon induced from the corpora."""
    stress_marks: str = ""
    abbreviations: str = ""
    """Beside those of the treebank: words whose dot is theirs, parted by spaces."""
    titles: str = ""
    """Abbreviations that never end a sentence."""
    expansions: dict[str, str] = field(default_factory=dict)
    """By part of speech, pairs such as `руб:рубль`: the lemmas of abbreviations."""
    arch: Architecture = "default"
    network: dict[str, Any] = field(default_factory=dict)
    ensemble: int = 0
    """The number of networks. A zero leaves the choice to the corpus's size."""
    init: str = ""
    seed: int = 0
    training: Stage = field(default_factory=Stage)
    teacher: TeacherSettings = field(default_factory=TeacherSettings)
    pretraining: Stage = field(default_factory=Stage)
    fine_tuning: Stage | None = field(default_factory=Stage)
    """Follows pretraining on raw text; `fine_tuning = false` leaves it out."""


def read_recipe(path: PathLike, data: PathLike | None = None) -> dict[str, Any]:
    """A recipe's table, with its paths taken from `data` or else from the recipe's folder."""
    try:
        table = tomllib.loads("".join(read_chunks(path)))
        recipe = build(Recipe, table)
    except (tomllib.TOMLDecodeError, SettingError) as error:
        raise InputError(f"{path}: {error}") from None
    folder = Path(path).parent if data is None else Path(data)
    for entry in (*table.get("corpus", ()), *table.get("raw", ())):
        entry["path"] = str(folder / entry["path"])
    for entry in table.get("test", ()):
        entry["paths"] = [str(folder / each) for each in entry["paths"]]
    table["lexicons"] = [n if n == "opencorpora" else str(folder / n) for n in recipe.lexicons]
    return table


def merged(table: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    result = dict(table)
    for name, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(table.get(name), dict)
        result[name] = merged(table[name], value) if both_tables else value
    return result


class SettingError(InputError):
    """A setting that does not exist, or a value that it cannot take."""


def build(kind: type[T], table: Any, where: str = "") -> T:
    """A dataclass from a table whose names and types are checked."""
    hints = typing.get_type_hints(kind)
    if not isinstance(table, dict):
        raise SettingError(f"{where.rstrip('.')} must be a table")
    for name in table.keys() - hints.keys():
        raise SettingError(f"unknown setting {where}{name}: choose from {', '.join(hints)}")
    try:
        return kind(**{name: _value(hints[name], v, where + name) for name, v in table.items()})
    except TypeError as error:
        raise SettingError(f"{where.rstrip('.')}: {str(error).partition(' ')[2]}") from None


def _value(hint: Any, value: Any, where: str) -> Any:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is types.UnionType:
        return None if value is False else _value(arguments[0], value, where)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return build(hint, value, f"{where}.")
    if origin is list and isinstance(value, list | tuple):
        return [_value(arguments[0], each, where) for each in value]
    if origin is dict and isinstance(value, dict):
        return {name: _value(arguments[1], each, where) for name, each in value.items()}
    if hint is Any or (origin is Literal and value in arguments):
        return value
    if type(value) is hint or (hint is float and type(value) is int):
        if hint in (int, float) and value < 0:
            raise SettingError(f"{where} cannot be negative")
        return value
    expected = f"one of {', '.join(arguments)}" if origin is Literal else f"a {hint.__name__}"
    raise SettingError(f"{where} must be {expected}, not {value!r}")
