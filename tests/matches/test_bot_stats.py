"""`stat` lines, from the wire to a match's summary."""

from pathlib import Path

import pytest
import yaml
from support import bot, run

import referee
from referee.base.yaml_reader import parse_yaml
from referee.checks.verify import verify_paths
from referee.engine.dialects.native import Native
from referee.engine.logs import read
from referee.runs.matches.bot_stats import MOST_MATCH_KEYS, StatTally


def stats_after(*lines, dialect=None):
    dialect = dialect or Native()
    assert not any(map(dialect.read, lines))
    return dialect.read("move x").stats


def test_lines_add_up_and_belong_to_one_move():
    dialect = Native()
    stats = stats_after("stat a=1 b=-.5\r", "stat  a=+2.0\tnodes.s=1e6", dialect=dialect)
    assert stats == {"a": 2, "b": -0.5, "nodes.s": 1_000_000}
    assert stats_after(dialect=dialect) is None


@pytest.mark.parametrize(
    "line",
    [
        "stat",
        "stat is a word that I print",
        "stats a=1",
        "stat a=1 b",
        *(f"stat a={number}" for number in ("", "nan", "inf", "1e999", "2e18", "1_0", "٣", "0x1")),
        "stat <b>=1",
        f"stat {'k' * 33}=1",
        "stat " + "a=1 " * 600,
        "stat " + " ".join(f"k{n}=1" for n in range(33)),
    ],
    ids=lambda line: line[:20],
)
def test_a_line_that_is_amiss_is_ignored_whole(line):
    assert stats_after("stat good=1", line) == {"good": 1}


def test_chatter_is_ignored_and_figures_within_it_are_not():
    chatter = ["stat of the day: none"] * 500
    assert stats_after(*chatter) is None
    assert stats_after(*chatter, "stat a=1", *chatter) == {"a": 1}


def test_new_keys_cannot_pile_up():
    dialect = Native()
    kept = [stats_after(f"stat k{n}=1", "stat k0=2", dialect=dialect) for n in range(40)]
    assert len({key for stats in kept for key in stats}) == 32
    tally = StatTally()
    for game in range(100):
        tally.add({f"k{game}": (1, 1, 1), "always": (2, game, game)})
    assert len(tally.summary()) == MOST_MATCH_KEYS
    assert tally.summary()["always"] == (24.75, 99)


@pytest.mark.parametrize(
    ("line", "plain"), [("stat d=MOVES e=-0.25", True), ("stat no=1e-7 a.b=MOVES", False)]
)
def test_every_reader_finds_the_same_figures_in_the_log(line, plain):
    played = referee.play("dominoes", [bot("reports", line), "random"], log="g.yaml")
    text = Path("g.yaml").read_text()
    assert {turn.seat for turn in played.turns if turn.stats} == {0}
    assert referee.load_log("g.yaml") == read.log_from(parse_yaml(text, "g.yaml")) == played
    assert not read.log_from(parse_yaml(text, "g.yaml")).unknown_keys
    assert yaml.safe_load(text) == played.to_json()
    assert (read._in_parts(text) is not None) == plain


def test_a_match_gives_the_mean_and_maximum_over_all_moves():
    bots = [f"a={bot('reports', 'stat n=MOVES low=-2')}", "random"]
    referee.match("dominoes", bots, games=2, out="out")
    result = referee.match("dominoes", bots, games=6, out="out")
    logs = map(referee.load_log, Path("out/games").glob("*.yaml"))
    sent = [turn.stats["n"] for log in logs for turn in log.turns if turn.stats]
    mean = sum(sent) / len(sent)
    assert result.to_json()["stats"] == {
        "a": {"n": {"mean": mean, "max": max(sent)}, "low": {"mean": -2, "max": -2}},
        "random": {},
    }
    assert verify_paths([Path("out")]).faults == []
    assert (
        f"a: n mean {mean:.4g}, max {max(sent)}"
        in run("match", "dominoes", *bots, "--out", "out").stdout
    )
    run("report", "out")
    assert f"<td>{mean:.4g} · {max(sent)}</td>" in Path("out/site/index.html").read_text()


def test_another_programs_keys_of_like_names_are_still_only_unknown():
    data = referee.play("dominoes", ["random", "random"]).to_json()
    data["turns"][0] |= {"state": "x", "status": "ok", "stats": {"pv": ["1-2L"]}}
    data["players"][0] |= {"params": ["--deep"], "limits": "none", "limit": 3}
    data["limits"] |= {"increment": "2s"}
    Path("theirs.yaml").write_text(yaml.safe_dump(data))
    log = referee.load_log("theirs.yaml")
    assert (log.turns[0].stats, log.params, log.own_limits) == (None, {}, {})
    unknown = {"state", "status", "stats", "params", "limits", "limit", "increment"}
    assert set(log.unknown_keys) == unknown
