import os
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from ray_scenario import ROWS

LOOPBACK_UP = """
import fcntl, os, socket, struct, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
"""
ISOLATED = ["unshare", "--net", "--map-root-user", sys.executable, "-c", LOOPBACK_UP]


def test_a_killed_worker_loses_and_duplicates_no_row(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "-c", "pass"]).returncode:
        pytest.skip("Ray is started only in a network namespace, and none can be made here")
    settings = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    scenario = [*ISOLATED, Path(__file__).with_name("ray_scenario.py"), tmp_path]
    subprocess.run(scenario, env=os.environ | settings, check=True, timeout=400)

    assert (tmp_path / "killed").exists()
    rows = pq.read_table(tmp_path / "out").sort_by("id").to_pylist()
    assert [row["id"] for row in rows] == list(range(ROWS))
    assert [row["tokens"] for row in rows[:3]] == [None, [], ["Дома", "2", "."]]
    assert rows[20_000]["upos"][2] == "PUNCT"
    from_json = pq.read_table(tmp_path / "from-json")
    assert from_json["lemma"].to_pylist() == [["река"], None]
