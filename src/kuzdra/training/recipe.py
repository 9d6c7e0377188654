"""What to train and how: the TOML recipes, and the defaults that serve any treebank."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import field

from kuzdra import lang
from kuzdra.errors import InputError
from kuzdra.formats.files import PathLike, read_chunks
from kuzdra.model.files import is_bundled, model_path

T = TypeVar("T")
Architecture = Literal["default", "charff", "lexlstm", "baseline"]
Count = Annotated[int, msgspec.Meta(ge=0)]
Size = Annotated[int, msgspec.Meta(ge=1)]
Widths = Annotated[list[Size], msgspec.Meta(min_length=1)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Dropout = Annotated[float, msgspec.Meta(ge=0, lt=1)]


class SettingsTable(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A table of a recipe. A misspelt name in it is an error."""


class CorpusFile(SettingsTable):
    """An annotated file, and how much of training it gets."""

    path: str
    scheme: str = ""
    """Files of one scheme share an output layer. By default, `ud` or `morphorueval`."""
    repeat: Amount = 1.0
    """How often it is seen in an epoch; under 1, a new sample each time."""
    hold_out: Share = 0.0
    """The share that becomes development data; 1 for a development file."""
    hold_out_run: Size = 10
    """So many neighbouring sentences are held out together, since they share their rare words."""
    opencorpora: bool = False
    """The file has OpenCorpora's grammemes, and may give a word several analyses."""
    missing: str = ""
    """A part of speech that stands for a missing label."""
    optional_features: dict[str, str] = {}
    """For a lemma, a feature that its words may have although the file leaves it out."""
    credit: str = ""


class RawFile(SettingsTable):
    """Plain text for the teacher to label."""

    path: str
    words: Count = 1_000_000_000
    """At most so many are taken, evenly from the whole file."""
    weight: Amount = 1.0
    """A factor on its sentences' doubt, by which they compete for the teacher's time."""
    credit: str = ""


class TestFile(SettingsTable):
    """Scored once, for the card, when the model is finished."""

    name: str
    paths: list[str]


class Stage(SettingsTable):
    """One run of the optimiser. A zero leaves the choice to the corpus's size and the network."""

    epochs: Count = 0
    learning_rate: Amount = 0.0
    batch_words: Count = 0
    optimizer: Literal["adam", "rmsprop"] = "adam"
    mix: dict[str, Amount] = {}
    """Factors on the corpora's `repeat`, by scheme. `gold` stands for all those not named."""

    def factor(self, pool: str) -> float:
        """The factor that `mix` puts on a scheme, or on `raw`."""
        return self.mix.get(pool, 1.0 if pool == "raw" else self.mix.get("gold", 1.0))


class TeacherSettings(SettingsTable):
    """The networks that label raw text. They are slow and accurate, and never ship."""

    transformer: str = ""
    """A Hugging Face name or folder. Without one, the teacher is an ensemble of wide BiLSTMs."""
    layers: Size = 8
    frozen: bool = False
    """Leave the transformer as it is: `members` BiLSTMs read it, and vote with the start."""
    members: Count = 3
    learning_rate: Amount = 1e-4
    warm_up: Stage = field(default_factory=Stage)
    training: Stage = field(default_factory=Stage)
    words: Count = 0
    """Label only so many words, in the sentences that the start doubts most. A zero labels all."""


class ContextSizes(SettingsTable):
    """The sizes of one context network."""

    lstm: Widths = field(default_factory=lambda: [190, 190])
    gate_width: Count = 192
    dropout: Dropout = 0.15


class CarefulSettings(SettingsTable):
    """Further context networks over the model's word vectors, which vote with its own."""

    networks: list[ContextSizes] = field(default_factory=lambda: [ContextSizes()])
    words: Count = 0
    """In place of `teacher.words`, since larger networks can take in more."""
    training: Stage = field(default_factory=Stage)
    fine_tuning: Stage | bool = True


class CompactSettings(SettingsTable):
    """A smaller context network, which learns from the others and takes the model's own place."""

    network: ContextSizes = field(default_factory=lambda: ContextSizes([78], 96, 0.0))
    words: Count = 0
    """So many words of raw text are labelled for it. A zero labels all."""
    training: Stage = field(default_factory=Stage)
    fine_tuning: Stage | bool = True


class Recipe(SettingsTable):
    """Everything that decides a model. `docs/training.md` explains each setting."""

    name: str = ""
    description: str = ""
    licence: str = ""
    notes: list[str] = []
    corpus: list[CorpusFile] = []
    raw: list[RawFile] = []
    test: list[TestFile] = []
    encoding: str = "utf-8"
    tagsets: list[str] = []
    """The schemes that the model can write, its main one first. By default, the first file's."""
    dropped_features: list[str] = []
    """`*` drops them all."""
    language: str = ""
    """A folder of `kuzdra.lang` whose rules the model follows. A dictionary implies its own."""
    lexicons: list[str] = []
    """`opencorpora`, or word lists that join the lexicon induced from the corpora."""
    stress_marks: str = ""
    abbreviations: str = ""
    """Beside those of the treebank: words whose dot is theirs, parted by spaces."""
    titles: str = ""
    """Abbreviations that never end a sentence."""
    expansions: dict[str, str] = {}
    """By part of speech, pairs such as `руб:рубль`: the lemmas of abbreviations."""
    arch: Architecture = "default"
    network: dict[str, Any] = {}
    ensemble: Count = 0
    """The number of networks. A zero leaves the choice to the corpus's size."""
    init: str = ""
    """A model to fine-tune. It keeps its lexicon, tokenisation and tags."""
    keep_base: Share | None = None
    """The share of the base's weights in a fine-tuned network. By default, it is measured."""
    start: str = ""
    """A model whose weights training starts from. All else is learnt from the corpora."""
    seed: Count = 0
    training: Stage = field(default_factory=Stage)
    teacher: TeacherSettings = field(default_factory=TeacherSettings)
    pretraining: Stage = field(default_factory=Stage)
    fine_tuning: Stage | bool = True
    """Follows pretraining on raw text; `fine_tuning = false` leaves it out."""
    careful: CarefulSettings | None = None
    compact: CompactSettings | None = None

    def __post_init__(self) -> None:
        if self.language and self.language not in lang.codes():
            raise ValueError(f"language must be one of {', '.join(lang.codes())}, or left out")
        if self.init and self.start:
            raise ValueError("init and start exclude each other")
        if self.arch != "default" and (self.start or self.careful):
            raise ValueError("start and [careful] need the default architecture")
        if self.compact and not (self.arch == "default" and self.raw and self.ensemble <= 1):
            raise ValueError(
                "[compact] needs raw text, and one network of the default architecture"
            )
        if self.teacher.frozen and not (self.start and self.teacher.transformer):
            raise ValueError("teacher.frozen needs a start and a teacher.transformer")
        if self.teacher.words and not self.start:
            raise ValueError("teacher.words needs a start, whose doubt chooses the sentences")

    @property
    def is_taught(self) -> bool:
        """Whether a teacher labels the raw text. Otherwise it only serves the lemma tables."""
        return bool(self.raw) and self.pretraining.factor("raw") > 0

    @property
    def word_lists(self) -> list[str]:
        """The lexicons that are files."""
        dictionaries = lang.by_dictionary() if self.lexicons else {}
        return [name for name in self.lexicons if name not in dictionaries]

    @property
    def files(self) -> list[str]:
        """The path of every file that it reads, the models' included."""
        models = [str(model_path(name)) for name in (self.init, self.start) if name]
        tests = [path for test in self.test for path in test.paths]
        texts = [file.path for file in self.corpus] + [file.path for file in self.raw]
        return [*texts, *self.word_lists, *models, *tests]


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
    table["lexicons"] = [str(folder / n) if n in recipe.word_lists else n for n in recipe.lexicons]
    if recipe.start and not is_bundled(recipe.start):
        table["start"] = str(folder / recipe.start)
    return table


def merged(table: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """The table with the changes, which reach into its inner tables."""
    result = dict(table)
    for name, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(table.get(name), dict)
        result[name] = merged(table[name], value) if both_tables else value
    return result


class SettingError(InputError):
    """A setting that does not exist, or a value that it cannot take."""


def build(kind: type[T], table: Any, where: str = "") -> T:
    """Settings from a table, with names and types checked. `where` is the table's own name."""
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        setting = f"{where}{path.rstrip('`')}"
        if unknown := re.fullmatch("Object contains unknown field `(.*)`", problem):
            raise SettingError(f"unknown setting {f'{setting}.{unknown[1]}'.lstrip('.')}") from None
        if problem.startswith("Expected "):
            wanted = problem.removeprefix("Expected ").replace("object", "table")
            raise SettingError(f"{setting.lstrip('.')} must be {wanted}") from None
        raise SettingError(f"{setting}: {problem}".lstrip(".: ")) from None
