"""A third-party game that prints, reads, exits or loops, at each place where its code runs."""

import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from inspect import getmembers, isfunction
from pathlib import Path

import pytest
from support import leftovers, run, run_json, start, wait_for

import referee
from referee.engine import game_process, watched_game
from referee.games import SimultaneousState, TeamGame
from referee.testing import check_game

SOURCE = """import ctypes, itertools, os, sys, time
from referee.games import Game, IllegalMove, Option, State

class Pick(Game):
    name = "pick"
    options = ({options})
    @staticmethod
    def deal(dice, players, options):
        {deal}
        return {{}}
    def start(self, deal, players, options):
        return Picking(players)

class Picking(State):
    def legal(self):
        return ["1", "2"]
    def play(self, move):
        {play}
        if move not in self.legal():
            raise IllegalMove("pick 1 or 2")
        self.finish("picked") if self.seat else self.skip()
        return move
    def scores(self):
        return [0, 0]
    def view(self, seat):
        return "you 1"
    def picture(self, seat):
        {picture}
        return "a picture"

{load}
"""
LINES = {"deal": 9, "play": 18, "picture": 28, "load": 31}
CHATTER = (
    "print('chatter'); os.write(1, b'written\\n'); ctypes.CDLL(None).printf(b'from C');"
    " assert sys.stdin.read() == ''"
)
BOTS = ("a=random", "b=random")
LOOP = "while True: pass"
SWALLOW = "exec('while 1:\\n try:\\n  while 1:\\n   try: time.sleep(0.01)\\n   except: pass\\n except: pass')"  # noqa: E501
STUCK = r"did not return within 300 ms; it was at {place}\. .*REFEREE_RULE_TIME=1m"
# A process that simply ends leaves no stack, so only the call is known.
EXIT = "exited with status 0 in (`{hook}`|its loading)"
FAULTS = {
    "sys.exit(0)": "tried to exit.* in {place}",
    "os._exit(0)": EXIT,
    "raise KeyboardInterrupt": "raised KeyboardInterrupt in {place}",
    "input()": "raised EOFError in {place}",
    LOOP: STUCK,
    "while True: time.sleep(0.01)": STUCK,
    SWALLOW: STUCK,
    "ctypes.CDLL(None).exit(0)": EXIT,
    "os.abort()": "crashed with SIGABRT in {place}",
    "sum(itertools.repeat(0))": STUCK,
    "ctypes.string_at(0)": "crashed with SIGSEGV in {place}",
    "time.sleep(1000)": STUCK,
}


def pick(options="", **hooks):
    Path("pick.py").write_text(SOURCE.format(options=options, **dict.fromkeys(LINES, "") | hooks))
    return "pick.py"


def blamed(code, hook):
    problem = FAULTS[code].format(hook=hook, place=rf"\S+pick.py, line {LINES[hook]}\b")
    return rf"the game pick(\.py)? {problem}"


@pytest.fixture
def short_limit(monkeypatch):
    referee.play(pick(), BOTS, log="g.yaml")
    monkeypatch.setenv("REFEREE_RULE_TIME", "300ms")


def test_what_a_game_prints_goes_to_stderr_in_every_command():
    game = pick(**dict.fromkeys(LINES, CHATTER))
    Path("cup.yaml").write_text(
        "name: Cup\ngame: pick.py\nbots: [{name: a, bot: random}, {name: b, bot: random}]\n"
        "stages: [{format: round-robin, games: 2}]\n"
    )
    for words in [
        ("play", game, *BOTS, "--log", "g.yaml"),
        ("match", game, *BOTS, "--games", 2, "--out", "run"),
        ("tournament", "cup.yaml"),
        ("check", game, "random", "--only", "answers"),
        ("rerun", "g.yaml", "random", "--seat", 0, "--game", game),
        ("verify", "g.yaml", "run", "--game", game),
        ("report", "run", "--game", game),
        ("new", "python", "bot", "--game", game),
    ]:
        done = run(*words, "--json")
        assert json.loads(done.stdout)
        assert done.stderr.count("chatter") == done.stderr.count("from C") > 0, words
        assert "written" in done.stderr
    shown = run("replay", "g.yaml", "--game", game).stdout
    assert "a picture" in shown
    assert not re.search("chatter|written|from C", shown)


def test_a_game_cannot_print_from_a_thread_at_exit_or_through_a_stdout_of_its_own():
    load = (
        "import atexit, io, threading; atexit.register(print, 'late');"
        " t = threading.Thread(target=print, args=['aside']); t.start(); t.join();"
        " sys.stdout = io.TextIOWrapper(sys.stdout.buffer)"
    )
    done = run("play", pick(load=load), *BOTS, "--json")
    assert json.loads(done.stdout)["game"] == "pick"
    assert "aside" in done.stderr.split()


def test_the_api_prints_nothing_on_any_thread_and_leaves_the_callers_streams_alone():
    pick(**dict.fromkeys(LINES, CHATTER))
    script = """if True:
        import os, sys, referee
        from concurrent.futures import ThreadPoolExecutor
        before = sys.stdout, sys.stdin, os._exit
        def work(number):
            referee.play("pick.py", ["random", "random"], log=f"{number}.yaml")
            referee.play("pick.py", ["random", "random"], deal=f"{number}.yaml")
            for games in (2, 4):
                referee.match("pick.py", ["random", "random"], games=games, out=f"run{number}")
        print("mine 0")
        work(0)
        print("mine 1")
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(work, [1, 2]))
        print("mine 2", flush=True)
        assert before == (sys.stdout, sys.stdin, os._exit)
        os.write(1, f"mine {input()}\\n".encode())
    """
    done = subprocess.run([sys.executable, "-c", script], input=b"3\n", capture_output=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == [b"mine %d" % number for number in range(4)]
    assert b"from C" in done.stderr


@pytest.mark.parametrize("code", FAULTS)
@pytest.mark.parametrize("hook", ["load", "deal"])
def test_the_api_blames_the_game_on_any_thread(hook, code, short_limit):
    game = pick(**{hook: code})
    expected = blamed(code, hook)
    if (hook, code) == ("load", "input()"):
        expected = "does not load: .* EOFError"
    with pytest.raises(referee.RefereeError, match=expected):
        referee.play(game, BOTS)
    with ThreadPoolExecutor(1) as pool, pytest.raises(referee.RefereeError, match=expected):
        pool.submit(referee.play, game, BOTS).result()


@pytest.mark.parametrize("code", FAULTS)
def test_a_fault_in_a_worker_stops_the_match_and_costs_no_bot_a_game(code, short_limit):
    with pytest.raises(referee.RunError, match=blamed(code, "play")):
        referee.match(pick(play=code), BOTS, games=2, jobs=1, out="run")
    assert not list(Path("run").glob("games/*"))


@pytest.mark.parametrize(
    ("command", "hook", "code"),
    [
        *(("verify", "play", code) for code in FAULTS),
        ("verify", "load", "os._exit(0)"),
        ("replay", "picture", "raise KeyboardInterrupt"),
        ("replay", "picture", "input()"),
    ],
)
def test_a_fault_in_a_command_exits_1(command, hook, code, short_limit):
    done = run(command, "g.yaml", "--game", pick(**{hook: code}), expect=1)
    assert re.match("error: " + blamed(code, hook), done.stderr)


def test_check_game_passes_printing_on_and_fails_only_the_quiet_step():
    done = run(
        "check-game", pick(**dict.fromkeys(LINES, CHATTER)), "--games", 1, "--json", expect=1
    )
    failed = [step["name"] for step in json.loads(done.stdout)["steps"] if step["status"] != "pass"]
    assert failed == ["quiet"]
    assert done.stderr.count("chatter") == done.stderr.count("from C") > 1


@pytest.mark.parametrize("code", FAULTS)
def test_check_game_fails_a_step_on_any_thread(code, short_limit):
    expected = blamed(code, "play")
    with ThreadPoolExecutor(1) as pool, pytest.raises(AssertionError, match=expected):
        pool.submit(check_game, pick(play=code)).result()


def test_check_games_flag_raises_the_limit_on_loading_too(short_limit):
    game = pick(load="time.sleep(0.6)")
    assert "did not return" in run("check-game", game, expect=1).stderr
    run("check-game", game, "--games", 1, "--rule-time", "1m")


def test_a_generator_of_the_games_is_watched_too(short_limit):
    Path("one.map").write_text("")
    slow = "lambda *_: (time.sleep(99) for _ in 'a')"
    game = pick(load=f"Pick.deal_suffixes = ['.map']; Pick.read_deals = {slow}")
    with pytest.raises(referee.RunError, match=blamed(LOOP, "load")):
        referee.play(game, BOTS, deal="one.map")


@pytest.mark.parametrize(
    ("interface", "stand_ins"),
    [
        (TeamGame, [watched_game.WatchedGame, game_process.RemoteGame]),
        (SimultaneousState, [watched_game._WatchedState, game_process._RemoteSimultaneousState]),
    ],
)
def test_every_method_of_the_interface_is_watched_and_forwarded(interface, stand_ins):
    methods = [name for name, _ in getmembers(interface, isfunction) if name[0] != "_"]
    for stand_in in stand_ins:
        left = [name for name in methods if getattr(stand_in, name) is getattr(interface, name)]
        assert left in ([], ["play"])  # in a tick, `play` only calls `check_move`


def test_a_crash_is_placed_in_a_folder_of_any_name():
    Path("Öl 棋").mkdir()
    game = Path(pick(deal="os.abort()")).rename("Öl 棋/pick.py")
    with pytest.raises(referee.RunError, match=r"/Öl 棋/pick.py, line 9"):
        referee.play(game, BOTS)


def test_a_worker_that_is_killed_within_a_call_is_replaced():
    once = "os.path.exists('died') or (open('died', 'w'), os.kill(os.getpid(), 9))"
    match = referee.match(pick(play=once), BOTS, games=2, jobs=1, out="run")
    assert match.to_json()["forfeits"] == {"a": 0, "b": 0}


def test_a_skip_that_goes_nowhere_is_the_games_fault():
    Path("gone.py").write_text("")
    game = pick(load="Pick.players = (3,); Picking.skip = lambda self: None")
    with pytest.raises(referee.RunError, match="the game pick has a `skip` that never leaves"):
        referee.play(game, ["gone.py", *BOTS])


def test_a_slow_game_resumes_under_a_higher_limit(short_limit, monkeypatch):
    words = "match", pick(play="time.sleep(0.6 * self.seat)"), *BOTS, "--games", 2, "--out", "run"
    assert "To resume" in run(*words, expect=1).stderr
    monkeypatch.setenv("REFEREE_RULE_TIME", "1m")
    assert run_json(*words)["games"] == 2
    monkeypatch.setenv("REFEREE_RULE_TIME", "60")
    assert "REFEREE_RULE_TIME should be a time" in run(*words, expect=2).stderr


def test_the_limit_is_for_one_call_and_not_for_waiting_on_a_bot(monkeypatch):
    monkeypatch.setenv("REFEREE_RULE_TIME", "1s")
    Path("slow.py").write_text(
        "import sys, time\nfor line in sys.stdin:\n"
        "    if line.startswith('start'): print('ready', flush=True)\n"
        "    if line.startswith('go'): time.sleep(1.2); print('move 1', flush=True)\n"
    )
    log = referee.play(pick(play="time.sleep(0.55)"), ["random", "slow.py"], clock=False)
    assert log.result.reason == "picked"


WAIT_FOR_GO = "open('in', 'w').close()\n        while not os.path.exists('go'): time.sleep(0.01)"


def test_a_pause_is_not_the_games_time(short_limit, monkeypatch):
    monkeypatch.setenv("REFEREE_RULE_TIME", "1s")
    with start("verify", "g.yaml", "--game", pick(play=WAIT_FOR_GO)) as process:
        wait_for(Path("in").exists)
        machine = leftovers()
        for pid in machine:
            os.kill(pid, signal.SIGSTOP)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1.5)
        Path("go").touch()
        for pid in machine:
            os.kill(pid, signal.SIGCONT)
        assert process.wait() == 0


def test_a_pager_that_holds_up_printing_is_not_the_games_time(short_limit):
    game = pick(play="open('in', 'w').close(); print('x' * 200_000)")
    with start("verify", "g.yaml", "--game", game) as process:
        wait_for(Path("in").exists)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        assert "all sound" in process.communicate()[0]


def test_a_real_ctrl_c_in_the_games_code_is_not_its_fault():
    referee.play(pick(), BOTS, log="g.yaml")
    with start("verify", "g.yaml", "--game", pick(play=WAIT_FOR_GO)) as process:
        wait_for(Path("in").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


def test_a_game_takes_none_of_a_persons_input():
    game = pick(load="os.read(0, 99)", picture="sys.stdin.readline()")
    log = run_json("play", game, "human", "random", input="2\n")
    assert log["turns"][0]["move"] == "2"


def test_an_installed_game_that_exits_hides_no_other():
    about = Path("lib/pick-1.0.dist-info")
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: pick\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[referee.games]\npick = pick:Pick\n")
    Path(pick(load=f"{CHATTER}; sys.exit(0)")).rename("lib/pick.py")
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(["lib", *sys.path])}
    done = run("games", "--json", env=env, expect=1)
    assert "dominoes" in [game["name"] for game in json.loads(done.stdout)["games"]]
    assert re.search(blamed("sys.exit(0)", "load"), done.stderr)
