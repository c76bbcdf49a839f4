"""Outside games in every kind of run, and in the commands that read their logs."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from outside_kit import PERFECT, TIMID, heap, judge, runner, saying, script, write
from support import games_in, leftovers, need_sandbox, run, run_json

import referee
from referee.errors import InputError, RunError

KINDS = pytest.mark.parametrize("kind", ["judge", "runner"])
BOTS = [PERFECT, TIMID]


@KINDS
def test_a_match_plays_each_seed_from_both_seats_and_resumes(kind):
    game = heap(kind)
    referee.match(game, BOTS, games=4, out="run", seed=1)
    before = games_in("run")
    Path("run/games/000002.yaml").unlink()
    result = referee.match(game, BOTS, games=6, out="run")
    assert before.items() <= games_in("run").items()
    logs = [referee.load_log(path) for path in sorted(Path("run/games").glob("*.yaml"))]
    assert [log.names[0] for log in logs] == ["perfect", "timid"] * 3
    assert [log.deal for log in logs[::2]] == [log.deal for log in logs[1::2]]
    assert len({log.deal["seed"] for log in logs}) == 3
    assert result.wins == sum(log.result.ranks[log.names.index("perfect")] == 1 for log in logs)
    assert len(list(Path("run/games").glob("*.replay"))) == (6 if kind == "runner" else 0)
    assert run_json("verify", "run", "--game", game)["unjudged"] == 0
    assert not leftovers()

    # None of these needs the game's program.
    shutil.rmtree("game")
    assert referee.report("run").exists()
    assert len(list(Path("run/site/replays").glob("*.html"))) == 6
    referee.export("run", "games.csv")
    rows = list(csv.DictReader(Path("games.csv").read_text().splitlines()))
    assert [row["rank"] for row in rows] == [str(r) for log in logs for r in log.result.ranks]
    assert not referee.rerun("run", PERFECT).different
    changed = referee.rerun("run", TIMID, params={"timid": {"take": 2}})
    assert {game.rerun.differences[0].move for game in changed.different} == {"2"}


def test_a_changed_program_stops_a_resume_and_a_comment_does_not():
    game, program = heap("judge"), Path("game/judge.py")
    referee.match(game, BOTS, games=2, out="run")
    program.write_text(program.read_text() + "# A note\n")
    referee.match(game, BOTS, games=4, out="run")
    program.write_text(program.read_text().replace('"3")', '"3", "4")'))
    with pytest.raises(InputError, match="the game's file has changed"):
        referee.match(game, BOTS, games=6, out="run")


def test_a_program_that_changes_as_a_run_begins_is_not_played():
    game, program = heap("judge"), Path("game/judge.py")

    def edit(_):
        program.write_text(program.read_text() + "print('edited')\n")

    with pytest.raises(RunError, match="has changed while the run was going on"):
        referee.match(game, BOTS, games=2, out="run", on_update=edit)
    assert not games_in("run")


def test_a_failing_judge_stops_a_run_with_status_1_and_costs_no_bot_a_game():
    game = judge("print('###Output 0 1'); input(); print('cannot go on'); sys.exit(4)")
    eager = script("eager", "print(1)")
    said = run("match", game, f"a={eager}", f"b={eager}", "--out", "run", expect=1).stderr
    assert "exited with status 4" in said
    assert "cannot go on" in said
    assert not games_in("run")


CHANCE = """
    import random
    for seat in (0, 1):
        print(f"###Input {seat}\\n{CARD}\\n###Output {seat} 1")
    print("###End", *sorted("01", key=dict(zip("01", (input(), input()))).get, reverse=True))
"""


@pytest.mark.parametrize(("card", "repeats"), [("7", 18), ("seed", 0), ("random.random()", 0)])
def test_games_count_as_evidence_only_if_they_differ_whatever_the_seed(card, repeats):
    bots = [f"high={saying('2', 'high')}", f"low={saying('1', 'low')}"]
    result = referee.match(judge(CHANCE.replace("CARD", card)), bots, games=20, keep=False)
    assert (result.wins, result.repeats) == (20, repeats)
    assert (result.verdict.stronger == "high") == (not repeats)
    assert any("{seed}" in advice for advice in result.verdict.advice) == bool(repeats)


def test_adjudication_is_refused_since_only_the_program_can_end_a_game():
    with pytest.raises(InputError, match="heap cannot be adjudicated"):
        referee.match(heap("judge"), BOTS, max_moves=3, out="run")


@KINDS
def test_a_sandboxed_bracket_survives_a_broken_entry_and_makes_a_site(kind):
    need_sandbox()
    game = heap(kind)
    Path("entries").mkdir()
    for bot in BOTS:
        shutil.copy(bot, "entries")
    write("entries/broken.py", "raise SystemExit(1)")
    write("entries/careless.py", "while input(): print(9, flush=True)")
    stage = "stages: [{format: single_elimination, games: 2}]"
    write("cup.yaml", f"game: {game}\nbots: [entries/*]\nseed: 1\n{stage}")
    result = run_json("tournament", "cup.yaml", "--out", "cup")
    assert "sandbox: true" in Path("cup/run.yaml").read_text()
    assert result["standings"][0]["name"] == "perfect"
    assert run_json("verify", "cup", "--game", game)["ok"]
    assert "perfect" in referee.report("cup").read_text()
    assert not leftovers()


def test_a_dry_run_finds_the_entries_that_would_fail_or_upset_the_judge():
    game, program = heap("judge"), Path("game/judge.py")
    program.write_text(program.read_text().replace("input().strip()", "str(int(input()))"))
    write("careless.py", "while input(): print(9, flush=True)")
    write("wordy.py", "while input(): print('two', flush=True)")
    write("cup.yaml", f"game: {game}\nsandbox: false\nbots: [{PERFECT}, careless.py, wordy.py]")
    perfect, careless, wordy = run_json("tournament", "cup.yaml", "--dry-run")["entries"]
    assert [each["status"] for each in (perfect, careless, wordy)] == ["ok", "fails", "fails"]
    assert "The last answer that it got was 'two'" in wordy["problem"]


def test_an_entry_that_upsets_a_runner_only_by_meeting_itself_does_not_stop_a_run():
    need_sandbox()
    game = runner("assert ask(0, 'go') != ask(1, 'go'); print(json.dumps({'ranks': [0, 1]}))")
    write("a.py", "input(); print(1); input()")
    write("b.py", "input(); print(2); input()")
    assert referee.match(game, ["a.py", "b.py"], games=2, sandbox=True, keep=False).games == 2


def test_a_league_and_a_tuning_send_parameters_in_the_environment():
    game = heap("judge")
    bots = [f"one={TIMID}", f"three={TIMID}", PERFECT]
    referee.league(game, bots, out="ladder", games=6, params={"three": {"take": 3}}, seed=1)
    referee.tune(game, TIMID, {"take": (1, 1, 3)}, games=8, confirm=2, out="tuning", seed=1)
    for path in (*Path("ladder/games").rglob("*.yaml"), *Path("tuning/games").rglob("*.yaml")):
        log = referee.load_log(path)
        for turn in (turn for turn in log.turns if log.names[turn.seat] != "perfect"):
            take = int(log.params.get(turn.seat, {}).get("take", 1))
            assert int(turn.move) == min(take, int(turn.sent))
    assert run_json("verify", "ladder", "tuning", "--game", game)["ok"]


def test_a_cluster_is_sent_the_program_and_sends_back_the_runners_files():
    game = heap("runner")
    write("lib/rules.py", "")
    program = Path("game/runner.py")
    program.write_text(f"open('../lib/rules.py')\n{program.read_text()}")
    referee.match(game, BOTS, games=2, out="here", seed=1)
    run("match", game, *BOTS, "--games=2", "--out=there", "--seed=1", "--cluster=local", "--jobs=1")
    assert games_in("there") == games_in("here")
    assert len(list(Path("there/games").glob("*.replay"))) == 2


def test_the_terminal_shows_a_conversation_and_a_seat_sees_only_its_own():
    game = judge("""
        print("###Picture\\nthe whole truth")
        for seat in (0, 1):
            print(f"###Input {seat}\\nsecret {seat}\\n\\x1b[2J\\n###Output {seat} 1")
            input()
        print("###Error 1 not that\\n###End 0 1")
    """)
    run("play", game, f"a={saying('yes')}", f"b={saying('no', 'other')}", "--log", "game.yaml")
    whole = run("replay", "game.yaml").stdout
    assert re.search(
        r"> secret 1\n> \\x1b\[2J\nb \(seat 1\) answers.*\n< no\n  error: not that", whole
    )
    assert "the whole truth" in whole
    own = run("replay", "game.yaml", "--seat", 0).stdout
    assert "> secret 0" in own
    assert not re.search("secret 1|< no|not that|truth", own)
    assert run("rerun", "game.yaml", "--seat", 1, "--print-input").stdout == "secret 1\n\x1b[2J\n"
