import csv
import json
import os
from collections import defaultdict
from pathlib import Path

import pytest
from support import bot, games_in, run, run_json

import referee
from referee.runs.matches.bot_stats import TimeTally

SAMPLES = ("match", "dominoes", "heavy", "random")


def logs_of(out):
    return [referee.load_log(path) for path in sorted(Path(out, "games").rglob("*.yaml"))]


def test_a_folder_with_another_game_names_that_difference_alone():
    run(*SAMPLES, "--games", 2, "--out", "out")
    said = run("match", "dendoku", "greedy", "random", "--out", "out", expect=2).stderr
    assert "a different run: game was 'dominoes' and is now 'dendoku'. To resume" in said


def test_the_json_agrees_with_the_logs():
    result = run_json(*SAMPLES, "--games", 39, "--seed", "json", "--out", "out")
    logs = logs_of("out")
    ranks = [log.result.ranks[:: 1 if log.names[0] == "heavy" else -1] for log in logs]
    halves = [1 + (mine < theirs) - (mine > theirs) for mine, theirs in ranks]
    pairs = [first + second for first, second in zip(halves[::2], halves[1::2], strict=True)]
    assert (result["game"], result["seed"]) == ("dominoes", "json")
    assert (result["players"], result["games"]) == (["heavy", "random"], 40)
    assert [result[key] for key in ("losses", "draws", "wins")] == [*map(halves.count, range(3))]
    assert result["pairs"] == [*map(pairs.count, range(5))]
    assert result["score"] == sum(halves) / 80
    assert (result["forfeits"], result["sprt"]) == ({"heavy": 0, "random": 0}, None)
    led = [
        h for h, log in zip(halves, logs, strict=True) if log.names[log.turns[0].seat] == "heavy"
    ]
    assert list(result["moving_first"].values()) == [*map(led.count, (2, 1, 0))]
    times = [turn.ms for log in logs for turn in log.turns if log.names[turn.seat] == "random"]
    assert result["times"]["random"]["longest_ms"] == max(times)
    assert result["times"]["random"]["mean_ms"] == pytest.approx(sum(times) / len(times), abs=1e-3)


def test_each_deal_is_played_from_both_seats_and_no_process_sees_it_twice():
    referee.match("dominoes", [bot("tells_its_pid")] * 2, games=20, out="out", jobs=1)
    logs = logs_of("out")
    for first, second in zip(logs[::2], logs[1::2], strict=True):
        assert (first.deal, first.seed, first.place) == (second.deal, second.seed, second.place)
        assert first.names == second.names[::-1]
    deals = defaultdict(list)
    for log in logs:
        for pid in {turn.note for turn in log.turns}:
            deals[pid].append(log.seed)
    assert [len(set(seeds)) for seeds in deals.values()] == [10] * 4
    assert [len(seeds) for seeds in deals.values()] == [10] * 4


def test_fresh_starts_a_process_for_every_game():
    referee.match("dominoes", [bot("tells_its_pid")] * 2, games=6, out="out", jobs=1, fresh=True)
    assert len({turn.note for log in logs_of("out") for turn in log.turns}) == 12


@pytest.mark.parametrize("script", ["exits_after_a_game", "moves_after_the_end"])
def test_what_a_reused_bot_does_after_a_game_never_reaches_the_next(script):
    result = referee.match("dominoes", [bot(script), "random"], games=12, jobs=1)
    assert result.forfeit_kinds == []


def test_the_seed_in_a_matchs_log_deals_that_game_again():
    referee.match("dendoku", ["greedy", "random"], games=2, out="out", options={"rack_size": 3})
    logged = logs_of("out")[1]
    again = referee.play("dendoku", logged.names, seed=logged.seed, options=logged.options)
    assert (again.deal, again.result) == (logged.deal, logged.result)
    assert [turn.move for turn in again.turns] == [turn.move for turn in logged.turns]


@pytest.mark.parametrize(("game", "name"), [("dominoes", "heavy"), ("dendoku", "greedy")])
def test_a_bot_with_no_randomness_scores_exactly_half_against_itself(game, name):
    result = referee.match(game, [name, name], games=20)
    assert result.players == [name, f"{name}-2"]
    assert (result.score, result.pairs, result.elo) == (0.5, (0, 0, 10, 0, 0), 0)
    assert result.verdict.sentences == [
        f"{name} and {name}-2 are level: they shared the points in every pair of games."
    ]


def test_an_sprt_stops_at_the_same_game_for_any_jobs_and_keeps_none_past_it():
    words = ("match", "dominoes", "variety", "random", "--sprt", "0,60", "--seed", "sprt")
    results = [run_json(*words, "--jobs", jobs, "--out", jobs) for jobs in (1, 3)]
    assert results[0]["sprt"] == results[1]["sprt"]
    assert results[0]["sprt"]["verdict"] == "H1"
    assert results[0]["sprt"]["llr"] == pytest.approx(referee.stats.llr(results[0]["pairs"], 0, 60))
    assert games_in("1") == games_in("3")
    assert len(games_in("3")) == results[1]["games"]
    assert len(Path("3/results.jsonl").read_text().splitlines()) == results[1]["games"]
    assert run_json(*words, "--out", 3)["games"] == results[1]["games"]
    run("verify", "1", "3")


def test_games_caps_an_sprt_and_a_larger_cap_goes_on():
    arguments = {"sprt": (0, 10), "seed": "cap", "out": "out"}
    capped = referee.match("dominoes", ["heavy", "heavy"], games=10, **arguments)
    assert (capped.games, capped.sprt.verdict) == (10, None)
    assert "no verdict" in capped.verdict.sentences[-1]
    ended = referee.match("dominoes", ["heavy", "heavy"], **arguments)
    assert ended.sprt.verdict == "H0"
    assert ended.verdict.sentences[-1].endswith("heavy is not 10 Elo stronger than heavy-2.")


def test_every_game_won_gives_nulls_and_a_verdict_and_a_log_to_open():
    words = ("match", "dominoes", "random", bot("exits"), "--games", 20, "--out", "out")
    done = run(*words)
    assert "exits forfeited 20 games (crash). See out/games/000001.yaml" in done.stdout
    assert "giving up" in done.stderr
    verdict, advice = done.stdout.splitlines()[-2:]
    assert verdict.startswith("random is stronger than exits: it won every")
    assert "referee check" in advice
    assert verdict.endswith("(counting 20 forfeits).")
    result = json.loads(run(*words, "--json").stdout, parse_constant=pytest.fail)
    assert (result["score"], result["elo"], result["elo95"]) == (1, None, None)


def test_names_stay_text():
    names = ["@1+1", "<b>\x1b[2J"]
    done = run(
        "match", "dominoes", *(f"{name}=heavy" for name in names), "--games", 2, "--out", "o"
    )
    assert "\x1b" not in done.stdout + done.stderr
    with open("o/standings.csv", newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["'@1+1", "<b>\\x1b[2J"]
    assert logs_of("o")[0].names == names


def test_the_api_prints_nothing_and_makes_a_new_folder_each_time(capfd):
    first, second = (referee.match("dominoes", ["heavy", "random"], games=2) for _ in range(2))
    assert capfd.readouterr() == ("", "")
    assert first.out != second.out
    assert first.out.parent == Path("referee-out")
    assert first.seed != second.seed


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--games", "0"], "--games must be 1 or more"),
        (["--jobs", "0"], "--jobs must be 1 or more"),
        (["--cores", "9999"], "cannot have 9999 cores"),
        (["--sprt", "5"], "--sprt takes two Elo leads"),
        (["--sprt", "10,0"], "ELO"),
        (["--sprt", "0,nan"], "ELO"),
        (["--sprt", "0,5", "--alpha", "1"], "alpha"),
        (["--beta", "0.1"], "belong to an SPRT"),
        (["--move-time", "100"], "ambiguous"),
        (["--memory", "lots"], "not a size"),
        (["heavy"], "two bots, not 3"),
    ],
)
def test_bad_usage_stops_before_anything_is_written(words, message, tmp_path):
    assert message.lower() in run(*SAMPLES, *words, expect=2).stderr.lower()
    assert not list(tmp_path.iterdir())


def test_move_times_stay_right_when_they_are_compacted():
    tally = TimeTally()
    for start in range(0, 100_000, 1000):
        tally.recent += range(start + 1, start + 1001)
        tally.compact()
    assert tally.summary() == (100_000, 50.0, 99.0, 100.0)


def test_a_double_forfeit_is_a_loss_for_both():
    result = referee.match("dominoes", [bot("exits_at_once")] * 2, games=2, out="out")
    assert (result.losses, result.score, list(result.forfeits.values())) == (2, 0.5, [2, 2])
    rows = csv.DictReader(Path("out/standings.csv").read_text().splitlines())
    assert [(float(row["points"]), row["draws"], row["losses"]) for row in rows] == [
        (0, "0", "2")
    ] * 2


@pytest.mark.parametrize(
    "wrong", [{"games": 1e3}, {"jobs": "2"}, {"cores": 1.5}, {"sprt": (0,)}, {"sprt": "0,10"}]
)
def test_an_argument_of_the_wrong_type_is_bad_input(wrong):
    with pytest.raises(referee.InputError, match=f"^{next(iter(wrong))} takes"):
        referee.match("dominoes", ["heavy", "random"], out="out", **wrong)
    assert not Path("out").exists()


@pytest.mark.parametrize("closed", [0, 1, 2])
def test_a_closed_standard_stream_changes_nothing(closed):
    close = {"preexec_fn": lambda: os.close(closed)}
    run("play", *SAMPLES[1:], "--log", "g.yaml", **close)
    done = run(*SAMPLES, "--games", 2, "--out", "out", "--json", **close)
    assert not any(turn.forfeit for turn in referee.load_log("g.yaml").turns)
    assert closed == 1 or json.loads(done.stdout)["games"] == 2
