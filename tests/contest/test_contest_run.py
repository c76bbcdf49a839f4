import csv
import hashlib
import os
import shlex
import signal
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from contest_kit import (
    QUITTER,
    SEED,
    SWISS_THEN_FINALS,
    hold,
    hold_until,
    logs,
    outcome,
    write_contest,
    write_entry,
    write_pickers,
)
from support import ROOT, leftovers, run, run_json, start, wait_for

import referee
from referee.contest import read_contest
from referee.errors import InputError
from referee.runs.folder.run_folder import RunFolder


def deals_by_match(result):
    return [
        [referee.load_log(result.out / game.row.log).seed for game in match.games]
        for match in result.stages[0].matches
    ]


def test_stages_chain_and_everyone_is_ranked(capfd):
    write_pickers("abcdef")
    write_entry("quits.sh", QUITTER)
    write_contest()
    result = hold()
    assert capfd.readouterr() == ("", "")
    heats, finals = result.stages
    assert list(finals.entrants) == [line.name for line in heats.standings[:4]]
    assert [placing.name for placing in result.standings] == [
        line.name for line in (*finals.standings, *heats.standings[4:])
    ]
    assert result.games == len(logs()) == len(Path("out/results.jsonl").read_text().splitlines())
    assert [(found.name, found.kind) for found in result.forfeits] == [("quits", "crash")]
    assert result.ratings[-1].name == "quits"
    table = list(csv.DictReader(Path("out/standings.csv").read_text().splitlines()))
    assert [(int(row["rank"]), row["name"]) for row in table] == [p[:2] for p in result.standings]
    assert outcome(read_contest("out")) == outcome(result)


def test_json_has_the_agreed_shape_and_checkable_hashes():
    write_pickers("abc")
    write_contest()
    data = run_json("tournament", "contest.yaml", "--out", "out")
    heats = data["stages"][0]
    assert (data["name"], data["games"], heats["format"]) == ("Cup", len(logs()), "swiss")
    assert {"rank", "name", "points", "wins", "draws", "losses", "forfeits"} <= set(
        heats["standings"][0]
    )
    match, bye = heats["matches"][:2]
    assert (match["round"], len(match["players"]), sum(match["points"])) == (1, 2, 4)
    assert bye["players"] == [bye["winner"]]
    assert data["seed_hash"] == hashlib.sha256(SEED.encode()).hexdigest()
    script = "find games -type f | LC_ALL=C sort | xargs sha256sum | sha256sum"
    assert subprocess.check_output(script, shell=True, cwd="out", text=True)[:64] == data["digest"]


def test_the_example_contest_runs_and_draws_its_tables():
    done = run("tournament", ROOT / "docs/examples/contest.yaml", "--out", "cup")
    result = read_contest("cup")
    for text in ("Share %", "Losers' final", "Grand final", "final standings", result.digest):
        assert text in done.stdout
    assert result.seed_hash in done.stderr
    assert "guess" not in done.stderr
    assert result.record.settings.seed not in done.stdout + done.stderr


@pytest.mark.parametrize("format", ["round-robin", "gauntlet", "swiss", "single-elimination"])
def test_which_formats_share_deals(format):
    write_pickers("abcd")
    write_contest(stages=[{"format": format, "games": 3}])
    matches = deals_by_match(hold())
    assert all(seeds[0] == seeds[1] != seeds[2] == seeds[3] for seeds in matches)
    shared = format in ("round-robin", "gauntlet")
    assert len({seeds[0] for seeds in matches}) == (1 if shared else len(matches))


def test_tables_rotate_every_bot_through_every_seat():
    write_pickers("abcde")
    stages = [
        {"format": "round-robin", "table": 4, "games": 3, "advance": 4},
        {"format": "swiss", "table": 3, "games": 3},
    ]
    write_contest(game="dendoku", stages=stages)
    result = hold()
    rows = [game.row for match in result.stages[0].matches for game in match.games]
    seats = Counter(place for row in rows for place in enumerate(row.players))
    assert (len(seats), set(seats.values())) == (20, {4})
    assert sum(line.points for line in result.stages[0].standings) == pytest.approx(2 * len(rows))
    run("verify", "out")


def test_any_number_of_jobs_and_any_stops_give_the_same_contest():
    write_pickers("abcde")
    write_contest()
    unbroken = outcome(hold("unbroken", jobs=3))
    for games in (3, 12, 11):
        hold_until(games)
        Path("out/results.jsonl").write_bytes(Path("out/results.jsonl").read_bytes()[:-300])
    assert not read_contest("out").finished
    assert outcome(hold(jobs=2)) == unbroken


def test_resumes_after_signals_with_the_seed_that_it_drew():
    write_pickers("abcdef")
    write_contest(seed=None, stages=[{**stage, "games": 16} for stage in SWISS_THEN_FINALS])
    for number, games in ((signal.SIGKILL, 20), (signal.SIGINT, 70)):
        process = start("tournament", "contest.yaml", "--out", "out", "--jobs", 1)
        wait_for(lambda games=games: len(logs()) >= games)
        os.kill(process.pid, number)
        _, said = process.communicate()
        wait_for(lambda: not leftovers())
    assert process.returncode == 130
    resumed = run_json(*shlex.split(said.partition("To resume: referee ")[2]))
    seed = read_contest("out").record.settings.seed
    assert outcome(resumed) == outcome(hold("unbroken", seed=seed))
    run("verify", "out")


def test_an_unfinished_contest_says_which_deals_are_still_in_use():
    write_pickers("abc")
    write_contest(stages=[{"format": "round-robin", "games": 4, "advance": 2}, "swiss"])
    hold()
    for path in Path("out/games").glob("2-*/*/*/*"):
        path.unlink()
    Path("out/games/1-round-robin/round-01/match-003/000004.yaml").unlink()
    result = read_contest("out")
    in_use = defaultdict(set)
    for game in (game for match in result.stages[0].matches for game in match.games):
        in_use[game.deal_in_use].add(game.number)
    assert in_use == {False: {0, 1}, True: {2, 3}}
    assert (result.finished, result.games, result.planned_games) == (False, 11, 32)
    assert not result.stages[1].started


@pytest.mark.parametrize(
    ("keys", "difference"),
    [
        ({"seed": "other"}, "the seed is different"),
        ({"limits": {"move_time": "9s", "start_time": "60s"}}, "move_ms was 20000 and is now 9000"),
        ({"bots": ["entries/*", "heavy"]}, "the bot 'heavy' is new"),
        ({"bots": ["entries/[ab].sh"]}, "the bot 'c' is gone"),
        ({"bots": ["entries/a.sh", "entries/b.sh", "entries/c.sh"]}, "another seeding order"),
        ({"stages": [{"format": "swiss", "games": 4}]}, "'swiss', games was 2 and is now 4"),
        ({"stages": [{"format": "swiss", "games": 2}] * 2}, "stages was 1 and is now 2"),
    ],
)
def test_a_resume_with_other_settings_is_refused(keys, difference):
    write_pickers("abc")
    stages = [{"format": "swiss", "games": 2}]
    write_contest(stages=stages)
    hold()
    before = Path("out/run.yaml").read_text()
    write_contest(**{"stages": stages, **keys})
    with pytest.raises(InputError, match=difference):
        hold()
    assert Path("out/run.yaml").read_text() == before


def test_a_resume_may_add_games_to_a_round_robin():
    write_pickers("abc")
    write_contest(stages=[{"format": "round-robin", "games": 2}])
    first, kept = hold(), logs()
    write_contest(stages=[{"format": "round-robin", "games": 6}])
    longer = hold()
    assert outcome(longer) == outcome(hold("unbroken"))
    assert longer.digest != first.digest
    assert kept.items() <= logs().items()


def test_a_second_run_on_the_same_folder_is_refused():
    write_pickers("ab")
    write_contest()
    with RunFolder(Path("out")), pytest.raises(InputError, match="another run is using"):
        hold()


def test_flags_override_the_file_and_a_guessable_seed_gets_a_warning():
    write_pickers("ab")
    write_contest(game="dendoku", options={"penalty": 5}, stages=[{"format": "swiss", "games": 2}])
    flags = ["--seed", "spring cup 2026 final seed", "--option", "rack_size=2", "--bank", "0"]
    done = run("tournament", "contest.yaml", "--out", "out", *flags)
    assert "could be guessed" in done.stderr
    settings = read_contest("out").record.settings
    assert (settings.options["penalty"], settings.options["rack_size"]) == (5, 2)
    assert (settings.limits.move_ms, settings.limits.bank_ms) == (20_000, 0)


def test_a_dry_run_checks_entries_and_sizes_the_schedule():
    write_pickers("abcd")
    write_entry("quits.sh", QUITTER)
    write_entry("bad.py", "def (:\n")
    write_contest()
    found = run_json("tournament", "contest.yaml", "--dry-run", "--out", "out")
    statuses = {entry["name"]: entry["status"] for entry in found["entries"]}
    assert statuses == {**dict.fromkeys("abcd", "ok"), "quits": "fails", "bad": "left out"}
    assert [(stage["matches"], stage["games"]) for stage in found["stages"]] == [(6, 24), (6, 24)]
    write_contest(bots=["entries/a.sh", "entries/quits.sh"])
    said = run("tournament", "contest.yaml", "--dry-run").stdout
    assert "no luck" in said
    assert "2 bots would play 20 games" in said
    assert sorted(os.listdir()) == ["contest.yaml", "entries"]


def test_watch_leaves_a_site_of_the_finished_contest():
    write_pickers("ab")
    write_contest(stages=[{"format": "swiss", "games": 2}])
    done = run("tournament", "contest.yaml", "--out", "out", "--watch")
    assert "out/site/index.html" in done.stderr
    assert read_contest("out").digest in Path("out/site/index.html").read_text()
