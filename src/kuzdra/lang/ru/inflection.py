"""The forms of Russian words."""

from kuzdra.words.inflection import Inflector


class RussianInflector(Inflector):
    """The paradigms' forms, and what Russian grammar adds to them."""
