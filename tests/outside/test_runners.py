"""Games under a runner: the stand-ins, the result, and whose fault a failure is."""

import json
import os
import shutil
from pathlib import Path

import pytest
from outside_kit import (
    HERE,
    PERFECT,
    PYTHON,
    TIMID,
    forfeits,
    heap,
    play,
    runner,
    saying,
    script,
    talk,
    write,
)
from support import leftovers, need, need_sandbox

import referee
from referee.errors import GameFault

FIRST_WINS = "print(json.dumps({'ranks': [0, 1]}))"
ROUNDS = "for turn in range(3):\n    total = int(ask(0, turn)) + int(ask(1, turn))\n"


def test_a_game_logs_each_conversation_and_keeps_the_runners_replay_beside_its_log():
    write("game.replay", "somebody's own")
    log = play(heap("runner"), PERFECT, TIMID, params={"b": {"take": 2}}, log="game.yaml")
    stones = 10 + log.deal["seed"] % 10
    for turn in log.turns:
        take = (stones % 4 or 1) if turn.seat == 0 else min(2, stones)
        assert (turn.sent, turn.move) == (f"{stones}\n", str(take))
        assert turn.stats == ({"stones": stones} if turn.seat else None)
        stones -= take
    assert (stones, log.result.ranks[turn.seat], log.result.reason) == (0, 1, "finished")
    assert json.loads(Path("game-2.replay").read_text()) == [int(turn.move) for turn in log.turns]
    assert Path("game.replay").read_text() == "somebody's own"
    assert referee.load_log("game.yaml") == log
    assert sorted(os.listdir("game")) == ["heap.yaml", "runner.py"]
    assert not leftovers()


def test_a_runner_in_javascript_plays_sandboxed_bots_with_their_parameters():
    need(shutil.which("node"), "Node")
    need_sandbox()
    shutil.copy(HERE / "heap_runner.js", ".")
    game = write("heap.yaml", "runner: node heap_runner.js {seed} {bot1} {bot2}\nresult: scores")
    log = play(game, TIMID, TIMID, params={"a": {"take": 3}}, sandbox=True)
    assert [turn.move for turn in log.turns[:4]] == ["3", "1", "3", "1"]
    winner = log.turns[-1].seat
    assert log.result == ([1 + winner, 2 - winner], [1 - winner, winner], "finished")
    assert not leftovers()


def test_a_runner_in_the_shell_asks_each_bot_once_by_a_path_with_its_suffix(monkeypatch, tmp_path):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "my cache"))
    write(
        "run.sh",
        """
        mkdir "$1/deep"; echo kept > "$1/deep/notes"; shift
        for bot in $*; do
            n=$((n + 1)); case $bot in *.out) echo "player $n: $(echo 7 | $bot)";; esac
        done
        """,
    )
    keys = "result: {pattern: 'player (?P<seat>\\d): (?P<score>\\d+)'}\nsuffix: .out"
    game = write("sum.yaml", f"runner: sh run.sh {{dir}} {{bots}}\n{keys}")
    at_the_end = script("doubles", "print(2 * int(sys.stdin.read()))")
    log = play(game, saying("9"), at_the_end, log="game.yaml")
    assert log.result == ([2, 1], [9, 14], "finished")
    assert talk(log, 1) == [("7\n", "14")]
    assert Path("game.files/deep/notes").read_text() == "kept\n"


@pytest.mark.parametrize("interpreter", [PYTHON, "sh"])
def test_a_runner_may_start_a_stand_in_through_an_interpreter(interpreter):
    write("run.sh", f'for bot in "$@"; do echo "$(echo 5 | {interpreter} $bot)"; done')
    game = write("sum.yaml", "runner: sh run.sh {bots}\nresult: scores\nsuffix: .py")
    assert play(game, saying("4"), saying("6", "other")).result.scores == [4, 6]


def test_a_bot_is_paused_while_its_stand_in_is():
    code = """
        pid = ask(0, "pid")
        def wait_until(is_stopped):
            while (open(f"/proc/{pid}/stat").read().split()[2] == "T") != is_stopped:
                time.sleep(0.005)
        for _ in range(2):
            bots[0].send_signal(signal.SIGSTOP); wait_until(True)
            bots[0].send_signal(signal.SIGCONT); wait_until(False)
        assert ask(0, "again") == pid
        print(json.dumps({"ranks": [0, 1]}))
    """
    bot = script("tells", "for _ in sys.stdin: print(os.getpid(), flush=True)")
    log = play(runner(code, "result: json\ngame_time: 30s"), bot, bot)
    assert len(talk(log, 0)) == 2


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("sys.exit(3)", "crash"),
        ("input(); print(1, flush=True); time.sleep(600)", "timeout"),
        ("for _ in sys.stdin: print('lots', flush=True)", "illegal"),
        ("input(); held = b'x' * (300 << 20); time.sleep(600)", "memory"),
    ],
)
def test_a_fault_that_the_runner_reports_is_a_forfeit(code, kind):
    game = heap("runner", seconds=0.5 if kind == "timeout" else 30)
    log = play(game, script("bad", code), TIMID, memory="100MB")
    assert (forfeits(log), log.result.ranks, log.result.reason) == ({0: kind}, [2, 1], "forfeit")
    assert not leftovers()


HELPER = "subprocess.Popen(['sleep', '600'], start_new_session=True)\n"
FAREWELL = "for bot in bots: print('end', file=bot.stdin)\nfor bot in bots: bot.wait()\n"
CLOSING = "for bot in bots: bot.stdin.close()\nfor bot in bots: bot.wait()\n"
# It leaves at the word `end`, and crashes at the end of its input, as many real bots do.
POLITE = "while input() != 'end': print(1, flush=True)"


@pytest.mark.parametrize(
    ("code", "keys", "said"),
    [
        (ROUNDS + "raise ValueError('no rule for that')", "", "(?s)status 1.*no rule for that"),
        ("print('welcome', file=bots[0].stdin); raise ValueError", "", "status 1"),
        (
            ROUNDS + FAREWELL + "print('all done')",
            "",
            "(?s)no JSON with a list at 'ranks'.*all done",
        ),
        (ROUNDS + CLOSING, "", "printed no JSON"),
        (
            ROUNDS + "print('pondering'); time.sleep(600)",
            "game_time: 1s",
            "(?s)game_time.*pondering",
        ),
        ("while True: print('x' * 100000)", "", "printed more than 64 MB"),
        ("print(json.dumps({'ranks': [0]}))", "", "not one for each of 2 seats"),
        ("ask(0, 1); subprocess.run(sys.argv[2])", "", "started the bot in seat 0 twice"),
    ],
)
def test_a_failing_runner_is_the_games_fault(code, keys, said):
    bot = script("polite", POLITE)
    with pytest.raises(GameFault, match=said):
        play(runner(HELPER + code, f"result: json\n{keys}"), bot, bot, log="game.yaml")
    assert not Path("game.yaml").exists()
    assert not leftovers()


@pytest.mark.parametrize(
    ("code", "bad"),
    [
        (ROUNDS, "sys.exit(1)"),
        (ROUNDS, "sys.exit(0)"),
        (ROUNDS, "input(); print(1)"),
        ("for bot in bots: int(bot.communicate('go\\n')[0])", "sys.stdin.read(); sys.exit(1)"),
        ("ask(0, 'go'); ask(1, 'go'); time.sleep(600)", "sys.exit(1)"),
    ],
)
def test_a_runner_that_fails_after_a_bot_has_died_costs_that_bot_the_game(code, bad):
    log = play(runner(f"{code}\n{FIRST_WINS}"), saying("1"), script("bad", bad))
    assert (forfeits(log), log.result) == ({1: "crash"}, ([1, 2], [0, 0], "forfeit"))
    assert not leftovers()


def test_a_winner_that_crashes_on_the_last_words_has_still_won():
    picky = script("picky", "while True: print(int(input()), flush=True)")
    log = play(runner(ROUNDS + FAREWELL + FIRST_WINS), picky, script("polite", POLITE))
    assert (forfeits(log), log.result.ranks) == ({}, [1, 2])
    last = [turn for turn in log.turns if turn.seat == 0][-1]
    assert last.exchange.error.startswith("then it exited with status 1")
    assert log.program.ending(0) == ("end\n", 1)


FORGED = '{"ranks": [1, 0]}'


@pytest.mark.parametrize(
    "code",
    [
        f"said = ask(1, 'go'); {FIRST_WINS}; print(said)",
        f"said = ask(1, 'go'); {FIRST_WINS}; print(json.dumps(json.loads(said), indent=1))",
    ],
)
def test_a_bots_result_does_not_count_when_the_runner_repeats_it(code):
    log = play(runner(code), saying("1"), saying(FORGED, "forger"))
    assert (forfeits(log), log.result.ranks) == ({}, [1, 2])


def test_a_bot_that_shares_the_runners_output_is_not_heard_there():
    write("run.sh", "echo 5; echo go | $2; echo go | $1; echo 3")
    game = write("sum.yaml", "runner: sh run.sh {bots}\nresult: scores")
    forger = script("forger", "print(99, file=sys.stderr); print(99); print(input())")
    assert play(game, forger, forger).result.scores == [5, 3]


def test_a_bot_loses_if_the_only_result_is_its_own():
    log = play(runner("print(ask(1, 'go')); 1 / 0"), saying("1"), saying(FORGED, "forger"))
    assert (forfeits(log), log.result.ranks) == ({1: "protocol"}, [1, 2])


def test_a_flag_for_a_seat_that_the_game_lacks_is_left_out():
    write("count.py", "import sys; print(len(sys.argv) - 1, 0, 0, sep='\\n')")
    command = f"{PYTHON} count.py -p1 {{bot1}} -p2 {{bot2}} -p3 {{bot3}} --n={{players}}"
    game = write("count.yaml", f"players: [2, 3]\nrunner: {command}\nresult: scores")
    assert play(game, TIMID, TIMID).result.scores == [5, 0]
    assert play(game, TIMID, TIMID, TIMID).result.scores == [7, 0, 0]
