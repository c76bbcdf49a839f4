"""A league goes on after a power cut has zeroed a log, though the log kept its size."""

from pathlib import Path

import pytest
from support import run, run_json


@pytest.mark.parametrize(
    "zeroed", [slice(None), slice(512, None), slice(512)], ids=["whole", "end", "start"]
)
def test_a_zeroed_log_no_longer_counts(zeroed):
    words = ["league", "dominoes", "heavy", "random", "--games", "2", "--seed", "1", "--out", "t"]
    run(*words)
    log = Path("t/games/1-2/000001.yaml")
    content = bytearray(log.read_bytes())
    content[zeroed] = bytes(len(content[zeroed]))
    log.write_bytes(content)
    games = run_json(*words)["games"]
    assert b"\0" not in log.read_bytes()
    assert games == len(list(Path("t/games").rglob("*.yaml")))
    run("verify", "t")
