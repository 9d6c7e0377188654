"""Which Russian compounds are one token."""

from kuzdra.text.tokens import Cutter


class RussianCutter(Cutter):
    """The treebank's conventions, and what Russian grammar adds to them."""
