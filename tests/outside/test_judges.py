"""Games under a judge: the protocol, the clocks, and whose fault a failure is."""

import os
import shutil
from pathlib import Path

import pytest
from outside_kit import (
    HERE,
    PERFECT,
    TIMID,
    forfeits,
    heap,
    judge,
    play,
    saying,
    script,
    talk,
    write,
)
from support import leftovers, need

import referee
from referee.errors import GameFault

ASK_EACH = """
    for seat in range(players):
        print(f"###Input {seat}\\nspeak\\n###Output {seat} 1")
        heard = input()
"""
ECHO = "for line in sys.stdin: print(line, end='', flush=True)"


def test_a_game_logs_its_seed_each_conversation_the_pictures_and_the_stats():
    log = play(heap("judge"), PERFECT, TIMID, params={"b": {"take": 2}}, log="game.yaml")
    stones = int(log.turns[0].sent)
    assert 6 <= stones < 12
    assert 1 <= log.deal["seed"] < 2**31
    assert log.program.picture == "o" * stones
    for turn in log.turns:
        take = (stones % 4 or 1) if turn.seat == 0 else min(2, stones)
        assert (turn.sent, turn.move) == (f"{stones}\n", str(take))
        assert turn.stats == ({"stones": stones} if turn.seat else None)
        stones -= take
        assert turn.exchange.picture == ("o" * stones or "The heap is empty.")
    assert log.result == ([1, 2] if turn.seat == 0 else [2, 1], [0, 0], "finished")
    assert referee.load_log("game.yaml") == log
    assert sorted(os.listdir("game")) == ["heap.yaml", "judge.py"]
    assert not leftovers()


def test_a_judge_in_c_is_built_once_and_leaves_no_file_beside_its_source():
    need(shutil.which("cc"), "a C compiler")
    Path("game").mkdir()
    for name in ("heap_judge.c", "heap_rules.h"):
        shutil.copy(HERE / name, "game")
    counting = f"echo >> {Path.cwd()}/builds.log"
    keys = f"build: [cc -o judge heap_judge.c, {counting}]\njudge: ./judge\nseed_line: true"
    for _ in range(2):
        log = play(write("game/heap.yaml", keys), PERFECT, PERFECT)
    stones = 10 + log.deal["seed"] % 10
    assert log.turns[0].sent == f"{stones}\n"
    assert log.result.ranks == ([1, 2] if stones % 4 else [2, 1])
    assert Path("builds.log").read_text() == "\n"
    assert sorted(os.listdir("game")) == ["heap.yaml", "heap_judge.c", "heap_rules.h"]
    write("game/heap_rules.h", "#define SMALLEST 100\n")
    assert int(play("game/heap.yaml", PERFECT, PERFECT).turns[0].sent) >= 100


def test_every_line_of_the_protocol():
    game = judge(
        """
        print("Welcome\\n###Input 0\\n#####\\n###A.#\\n###Input 1\\nhello\\n###Input 0\\ngo")
        print("###Output 0 until go")
        assert [input(), input(), input()] == ["#####", "###A.#", "go"]
        print("###Error 0 too many walls", file=sys.stderr)
        print("###Input 2\\nx\\ny\\n###Output 2 2\\n###Output 1 1\\n###Output 1 0")
        assert [input(), input(), input()] == ["x", "y", "hello"]
        print("###Error 2 no such place\\n###Scores 1 1 2.5\\n###Input 1\\nbye\\n###End 2 01")
        time.sleep(600)
        """,
        "players: [3]",
    )
    bot = script("echo", f"{ECHO}\nprint('left', file=sys.stderr)")
    log = play(game, bot, bot, bot)
    assert [(turn.seat, turn.sent, turn.move, turn.exchange.error) for turn in log.turns] == [
        (0, "#####\n###A.#\ngo\n", "#####\n###A.#\ngo", "too many walls"),
        (2, "x\ny\n", "x\ny", "no such place"),
        (1, "hello\n", "hello", None),
    ]
    assert log.result == ([2, 2, 1], [1, 1, 2.5], "finished")
    assert [ending.sent for ending in log.program.endings] == ["", "bye\n", ""]
    assert not leftovers()


def test_lines_that_a_bot_writes_early_are_kept_for_its_next_answers():
    game = judge("""
        for turn in range(3):
            print(f"###Input 0\\n{turn}\\n###Output 0 1")
            input()
        print("###End 01")
    """)
    eager = script("eager", "sys.stdout.write('one\\r\\n\\nthree\\n')")
    assert talk(play(game, eager, eager), 0) == [("0\n", "one"), ("1\n", ""), ("2\n", "three")]


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("sys.exit(3)", "crash"),
        ("time.sleep(600)", "timeout"),
        ("while True: print('x' * 1000, end='')", "flood"),
        ("print('###Forfeit 0', flush=True); time.sleep(600)", "protocol"),
        ("print('say ###End 1 0', flush=True); time.sleep(600)", "protocol"),
    ],
)
def test_a_failed_bot_ends_the_game_and_ranks_last(code, kind):
    game = judge(ASK_EACH + "    print('###End 1 2 0')", "players: [3]")
    limits = {"move_time": "b=100ms", "start_time": "b=400ms", "bank": "b=0"}
    good = saying("fine")
    log = play(game, good, script("bad", code), good, **(limits if kind == "timeout" else {}))
    assert forfeits(log) == {1: kind}
    assert log.turns[-1].sent == "speak\n"
    assert log.result == ([1, 3, 1], [0, 0, 0], "forfeit")
    assert not leftovers()


def test_with_forfeit_lines_the_others_play_on():
    code = """
        for seat in (0, 1, 2, 1):
            print(f"###Input {seat}\\nspeak\\n###Output {seat} 1")
            assert input() == ("###Forfeit 1" if seat == 1 else "fine")
        print("###End 1 2 0")
    """
    game, good = judge(code, "players: [3]\nforfeit_line: true"), saying("fine")
    log = play(game, good, script("bad", "sys.exit(1)"), good)
    assert [turn.forfeit for turn in log.turns] == [None, "crash", None]
    assert log.result == ([2, 3, 1], [0, 0, 0], "finished")


def test_a_bot_cannot_answer_for_its_rival_with_a_carriage_return():
    game = judge(ASK_EACH + "    print(f'###Picture\\n{heard}\\n###End 01')")
    log = play(game, saying("mine\rforged"), saying("honest", "other"))
    assert [turn.move for turn in log.turns] == ["mine forged", "honest"]
    assert log.turns[-1].exchange.picture == "honest"


def test_only_a_first_answer_may_use_the_start_time():
    game = judge("""
        for _ in range(2):
            print("###Input 0\\ngo\\n###Output 0 1")
            input()
        print("###End 0 1")
    """)
    slow = script("slow", "for _ in sys.stdin: time.sleep(0.3); print('done', flush=True)")
    log = play(game, slow, slow, move_time="100ms", bank="0")
    assert [(turn.move, turn.forfeit) for turn in log.turns] == [("done", None), (None, "timeout")]


HELPER = "import subprocess; subprocess.Popen(['sleep', '600'], start_new_session=True)\n"


@pytest.mark.parametrize(
    ("code", "keys", "said"),
    [
        ("raise ValueError('no rule for that')", "", "(?s)exited with status 1.*no rule for that"),
        ("print('all done')", "", "(?s)exited with status 0 before `###End`.*all done"),
        ("os.kill(os.getpid(), 11)", "", "SIGSEGV"),
        ("print('pondering'); time.sleep(600)", "game_time: 1s", "(?s)`game_time`.*pondering"),
        ("while True: print('x' * 10000)", "", "printed over 16 MB"),
        ("while True: print('x' * 10000, file=sys.stderr)", "", "printed over 16 MB"),
        ("print('###End 0')", "", "'###End 0', where it should give every seat once"),
        ("print('###Output 2 1')", "", "a seat from 0 to 1"),
        ("print('###Output 0 some')", "", "SEAT N, or SEAT until WORD"),
        ("print('###Scores 1 nan')", "", "a number for each seat"),
    ],
)
def test_a_failing_judge_is_the_games_fault(code, keys, said):
    game = judge(HELPER + "print('###Input 0\\ngo\\n###Output 0 1'); input()\n" + code, keys)
    with pytest.raises(GameFault, match=said):
        play(game, saying("1"), saying("1"), log="game.yaml")
    assert not Path("game.yaml").exists()
    assert not leftovers()


def test_a_silent_judge_has_the_time_of_one_rule(monkeypatch):
    monkeypatch.setenv("REFEREE_RULE_TIME", "300ms")
    with pytest.raises(GameFault, match="asked for no answer for 300 ms"):
        play(judge("time.sleep(600)"), saying("1"), saying("1"))


def test_a_judge_that_fails_after_a_bot_has_died_costs_that_bot_the_game():
    game = judge(ASK_EACH + "        int(heard)", "forfeit_line: true")
    log = play(game, saying("1"), script("bad", "sys.exit(1)"))
    assert (forfeits(log), log.result.ranks) == ({1: "crash"}, [1, 2])


def test_a_judge_finds_the_files_beside_it_and_starts_each_game_without_its_last_ones():
    write("game/maps/3.txt", "a map")
    write("game/helper.py", "NAME = chr(109) + 'aps' + chr(47) + str(3) + chr(46) + 'txt'")
    game = judge("""
        import helper
        print(f"###Picture\\n{open(helper.NAME).read()} {os.path.exists('left')}\\n###End 01")
        os.mkdir("left")
    """)
    referee.match(game, [f"a={PERFECT}", f"b={PERFECT}"], games=2, jobs=1, out="run")
    pictures = [referee.load_log(log).program.picture for log in Path("run/games").iterdir()]
    assert pictures == ["a map False"] * 2
    assert sorted(os.listdir("game")) == ["game.yaml", "helper.py", "judge.py", "maps"]


def test_a_log_with_no_room_for_all_the_input_keeps_the_answers_and_the_result():
    game = judge("""
        for turn in range(18):
            print(f"###Input 0\\n{'x' * 1000000}\\n###Output 0 1")
            input()
        print("###End 1 0")
    """)
    play(game, saying("ok"), saying("ok"), log="game.yaml", move_time="30s")
    log = referee.load_log("game.yaml")
    assert [turn.move for turn in log.turns] == ["ok"] * 18
    assert [turn.sent is None for turn in log.turns] == [False] * 16 + [True] * 2
    assert log.result.ranks == [2, 1]
