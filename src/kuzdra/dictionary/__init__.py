"""Read a user's dictionary, from a file or from Python. An entry works, or is refused by name.

`rows` cuts the input into cells, `columns` puts those in order by a header, `entries` makes each
row an entry, and `checks` asks the loaded model whether the entries can be what was meant.
What the entries then do is `kuzdra.lexicon.user`'s.
"""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from kuzdra.dictionary.checks import check_entries as check_entries
from kuzdra.dictionary.entries import Entries, read_entries
from kuzdra.dictionary.rows import file_rows, python_rows
from kuzdra.formats.files import PathLike

UserDictionary = PathLike | Mapping[str, Any] | Iterable[Any]


def read_dictionary(dictionary: UserDictionary | None, encoding: str = "utf-8") -> Entries:
    if isinstance(dictionary, str | os.PathLike):
        return read_entries(file_rows(dictionary, encoding))
    return read_entries(python_rows(() if dictionary is None else dictionary))
