"""Run `kuzdra tag` in this process and with shared taggers, which is quick."""

import functools
from pathlib import Path
from unittest import mock

from typer.testing import CliRunner

import kuzdra
from kuzdra.cli import app

_load = functools.cache(kuzdra.load)


def call(*arguments, model="ru"):
    """The result, with `stdout_bytes` and `stderr`. An error of ours is raised."""
    with mock.patch("kuzdra.load", _load):
        command = ["tag", "-m", str(model), *map(str, arguments)]
        result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def tag(content, options="", model="ru"):
    """The output for a file named `in`, which is written to the current folder."""
    write("in", content)
    return call("in", *options.split(), model=model).stdout_bytes.decode()
