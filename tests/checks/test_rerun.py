import json
import os
import re
from pathlib import Path

import pytest
from authoring import FIVES, built, scripted_bot, write
from support import leftovers, run, run_json

import referee
from referee import load_log
from referee.checks import rerun
from referee.checks.rerun import seat_input
from referee.engine.game_process import find_game
from referee.engine.limits import Limits


def recorder(name, **hooks):
    """A bot that keeps its input in NAME.txt."""
    keep = f"open('{name}.txt', 'a').write(line)"
    return scripted_bot(f"{name}.py", on_line=keep, **hooks)


def play(game, *bots, **settings):
    return referee.play(game, bots, seed=7, log="game.yaml", **settings).to_json()


def printed_input(seat, *flags):
    return run("rerun", "game.yaml", "--seat", seat, "--print-input", *flags).stdout


def test_the_input_is_exactly_what_each_seat_was_sent():
    bots = [
        recorder("0", on_go="time.sleep(0.05 * (moves < 4))"),
        scripted_bot("1.py", on_go="assert moves < 3"),
        scripted_bot("2.py", ready="move 1@a1"),
        scripted_bot("3.py"),
    ]
    flags = ["--move-time", "20ms", "--bank", "1m", "--option", "rack_size=3", "--debug"]
    wire = run("play", "dendoku", *bots, *flags, "--log", "game.yaml").stderr
    sent = ["".join(re.findall(rf"^{seat} > (.*\n)", wire, re.MULTILINE)) for seat in range(4)]
    log = load_log("game.yaml")
    assert [seat_input(log, find_game("dendoku"), seat) for seat in range(4)] == sent
    assert len(set(re.findall(r"\ngo .*", sent[0]))) >= 4
    os.remove("0.txt")
    assert run_json("rerun", "game.yaml", "0.py", "--seat", 0)["same"]
    # On a busy machine a bot may be ended before it has read `end`.
    assert Path("0.txt").read_text().startswith(sent[0].rpartition("go ")[0])


def test_a_bot_that_follows_its_seed_repeats_itself_and_another_does_not():
    log = play("dendoku", "random", "random")
    assert "no difference" in run("rerun", "game.yaml", "random", "--seat", 1).stdout
    bot = scripted_bot(on_go="print('note first')")
    report = run_json("rerun", "game.yaml", bot, "--seat", 1)
    firsts = [line.split()[1] for line in printed_input(1).splitlines() if line.startswith("legal")]
    turns = [(n, turn["move"]) for n, turn in enumerate(log["turns"], 1) if turn["seat"] == 1]
    expected = [(n, old, new) for (n, old), new in zip(turns, firsts, strict=True) if old != new]
    assert [(d["turn"], d["logged"], d["move"]) for d in report["differences"]] == expected
    first_row = run("rerun", "game.yaml", bot, "--seat", 1).stdout.splitlines()[1]
    assert first_row.split() == [*map(str, expected[0]), "first"]


def test_the_forfeited_turn_is_sent_with_no_clock():
    bot = scripted_bot(on_go="time.sleep(0.3)")
    play("dominoes", bot, "random", move_time="50ms", bank="0")
    said = run("rerun", "game.yaml", bot, "--seat", 0).stdout
    assert re.search(r"no clock, and the move took [\d.]+ m?s, against the 50 ms allowed", said)
    assert "would time out again" in said
    report = run_json("rerun", "game.yaml", bot, "--seat", 0)
    assert report["timeout"]["allowed_ms"] == 50 < report["timeout"]["ms"]
    (change,) = report["differences"]
    assert (change["logged"], change["forfeit"], change["illegal"]) == (None, "timeout", None)


def test_a_crash_is_shown_with_its_stderr():
    play("dominoes", "random", "random")
    done = run("rerun", "game.yaml", scripted_bot(on_go="1 / (moves - 2)"), "--seat", 0)
    assert "(crash): exited with status 1" in done.stdout
    assert "ZeroDivisionError" in done.stderr


def test_another_programs_log_needs_no_seed_times_or_tidy_moves():
    log = play("dominoes", scripted_bot(), "random")
    bare = {key: log[key] for key in ("format", "game", "players", "deal", "result")}
    bare["turns"] = [{"seat": t["seat"], "move": t["move"].lower()} for t in log["turns"]]
    write("game.yaml", json.dumps(bare))
    done = run(
        "rerun", "game.yaml", scripted_bot(on_go="move = move[2::-1] + move[3]"), "--seat", 0
    )
    assert "no difference" in done.stdout
    assert "has no seed" in done.stderr
    assert "go 1000 2000" in printed_input(0)


def test_a_file_game_must_be_named():
    play(FIVES, "random", "random")
    assert "--game FILE" in run("rerun", "game.yaml", "random", "--seat", 0, expect=2).stderr
    assert run_json("rerun", "game.yaml", "random", "--seat", 0, "--game", FIVES)["same"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["random", "--seat", "2"], "no seat 2"),
        (["--seat", "0"], "name a BOT"),
        (["human", "--seat", "0"], "person"),
    ],
)
def test_bad_usage(words, message):
    play("dominoes", "random", "random")
    assert message in run("rerun", "game.yaml", *words, expect=2).stderr


def test_a_log_against_the_rules_starts_no_bot():
    play("dominoes", "random", "random")
    move = load_log("game.yaml").turns[2].move
    write("game.yaml", Path("game.yaml").read_text().replace(f'move: "{move}"', 'move: "7-7L"'))
    assert "turn 3" in run("rerun", "game.yaml", recorder("0"), "--seat", 0, expect=1).stderr
    assert not Path("0.txt").exists()


def test_a_long_silence_is_reported_and_can_be_interrupted(monkeypatch):
    def interrupt(turn):
        if turn:
            raise KeyboardInterrupt(turn)

    monkeypatch.setattr(rerun, "_LONG_WAIT_SECONDS", 0.1)
    game, log = find_game("dominoes"), referee.play("dominoes", ["random", "random"], seed=7)
    silent = built(scripted_bot(on_go="continue"))
    first = [turn.seat for turn in log.turns].index(0) + 1
    with pytest.raises(KeyboardInterrupt, match=f"^{first}$"):
        rerun.rerun_seat(rerun.RerunJob(log, 0, silent, Limits()), game, interrupt)
    assert not leftovers()


def test_turn_chooses_the_seat_and_stops_there_and_debug_shows_stderr():
    bot = scripted_bot(on_go="print('thought', moves, file=sys.stderr, flush=True)")
    log = play("dominoes", bot, "random")
    second = [n for n, turn in enumerate(log["turns"], 1) if turn["seat"] == 0][1]
    done = run("rerun", "game.yaml", bot, "--turn", second, "--debug")
    assert (
        f"after turn {second}, where it answered {log['turns'][second - 1]['move']}" in done.stdout
    )
    assert done.stderr.count("! thought") == 2
    assert printed_input(0, "--turn", second).count("\ngo ") == 2


def test_a_timeout_at_the_start_is_not_called_the_same():
    bot = scripted_bot(on_line="time.sleep(0.3 * line.startswith('start'))")
    play("dominoes", bot, "random", start_time="100ms")
    said = run("rerun", "game.yaml", bot, "--seat", 0).stdout
    assert "`ready` took" in said
    assert "no difference" not in said


@pytest.mark.parametrize(("game", "options"), [("dominoes", {}), ("dendoku", {"team_size": 2})])
def test_a_whole_run_gives_each_games_first_difference(game, options):
    bots = [f"old={scripted_bot('old.py')}", "random"]
    referee.match(game, bots, games=2, seed=1, options=options, out="out", jobs=1)
    same = referee.rerun("out", "old.py")
    assert [each.first_difference for each in same.games] == [None, None]
    new = scripted_bot("new.py", on_go="move = move if moves < 2 else 'x'")
    games = run_json("rerun", "out", new, "--as", "old")["games"]
    assert [Path(each["log"]).name for each in games] == ["000001.yaml", "000002.yaml"]
    for each in games:
        log = load_log(each["log"])
        seats = [seat for seat, name in enumerate(log.names) if name == "old"]
        turns = [[n for n, t in enumerate(log.turns, 1) if t.seat == seat] for seat in seats]
        assert each["first_difference"] == min(own[1] for own in turns)


def test_a_bot_that_hangs_in_one_game_does_not_block_the_others():
    referee.match("dominoes", ["heavy", "random"], games=2, out="out", move_time="200ms", bank="0")
    silent = scripted_bot(on_go="continue")
    said = run("rerun", "out", silent, "--as", "heavy", "--patience", "10ms").stdout
    assert said.count("(timeout)") == 2
    with pytest.raises(referee.InputError, match="did you mean 'heavy'"):
        referee.rerun("out", silent, played_as="hevy")


# It notes each start, and plays its first move. With `tired`, it does so only in its first game.
REUSABLE = """
import os, sys
games = 0
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        games += 1
        open({starts!r}, "a").write(f"{{os.getpid()}}\\n")
        print("ready reuse", flush=True)
    elif word == "legal":
        move = "resign" if {tired} and games > 1 else rest[0]
    elif word == "go":
        print("move", move, flush=True)
"""


def reusable_bot(tired=False):
    Path("again.py").write_text(REUSABLE.format(starts=os.path.abspath("starts"), tired=tired))
    return "again.py"


@pytest.mark.parametrize(("fresh", "processes"), [(False, 2), (True, 6)])
def test_a_process_plays_again_in_its_seat_only_if_the_run_allowed_that(fresh, processes):
    referee.match("dominoes", [reusable_bot(), "random"], games=6, fresh=fresh, out="out")
    Path("starts").unlink()
    summary = referee.rerun("out", "again.py", jobs=1)
    assert (len(summary.games), summary.different) == (6, [])
    assert len(set(Path("starts").read_text().split())) == processes
    assert not leftovers()


def test_a_difference_that_only_a_reused_process_has_is_not_reported():
    referee.match("dominoes", [reusable_bot(), "random"], games=6, out="out")
    assert referee.rerun("out", reusable_bot(tired=True), jobs=1).different == []


def test_a_folder_of_several_games_and_memory_limits_is_rerun_in_order():
    settings = [("dominoes", "1GB"), ("dendoku", "1GB"), ("dominoes", "500MB"), ("dominoes", "1GB")]
    for number, (game, memory) in enumerate(settings):
        referee.play(game, [reusable_bot(), "random"], memory=memory, log=f"logs/{number}.yaml")
    summary = referee.rerun("logs", "again.py")
    assert [game.log.stem for game in summary.games] == ["0", "1", "2", "3"]
    assert summary.different == []
