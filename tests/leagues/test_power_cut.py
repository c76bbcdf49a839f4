"""A league goes on after a power cut has zeroed a log, though the log kept its size."""

from pathlib import Path

from support import run, run_json

WORDS = ["league", "dominoes", "heavy", "random", "--games", "2", "--seed", "1", "--out", "t"]


def zeroed_from(start):
    run(*WORDS)
    log = Path("t/games/1-2/000001.yaml")
    content = log.read_bytes()
    log.write_bytes(content[:start].ljust(len(content), b"\0"))
    return log


def test_a_log_that_is_partly_zeroed_is_named_and_kept():
    log = zeroed_from(512)
    assert str(log) in run(*WORDS, expect=2).stderr
    assert b"\0" in log.read_bytes()


def test_a_zeroed_log_no_longer_counts():
    log = zeroed_from(0)
    games = run_json(*WORDS)["games"]
    assert b"\0" not in log.read_bytes()
    assert games == len(list(Path("t/games").rglob("*.yaml")))
    run("verify", "t")
