import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from authoring import scripted_bot
from support import bot, need_sandbox, run, sandbox_bot

import referee
from referee.bots.copies.workspace import Workspaces
from referee.engine.bot_settings import BotFlags
from referee.engine.game_process import find_game
from referee.engine.limits import Clock, Limits, less_margin
from referee.engine.processes.system import Usage
from referee.engine.stopwatch import Stopwatch
from referee.runs.one_game import prepare_game
from referee.runs.options import Observer, RunOptions
from referee.runs.programs import Run

MS = 1_000_000


@contextmanager
def crowded_core():
    """Confine this test to one core, and keep three other processes busy on it."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    loops = [subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"]) for _ in range(3)]
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
        for loop in loops:
            loop.kill()
            loop.wait()


def test_a_starved_bot_keeps_its_game_and_a_slow_one_does_not():
    limits = {"move_time": "100ms", "bank": "0", "seed": "clock"}
    with crowded_core():
        starved = referee.play("dominoes", [bot("thinks", 0.05), "random"], **limits)
        slow = referee.play("dominoes", [bot("thinks", 0.15), "random"], **limits)
    assert [turn.forfeit for turn in starved.turns if turn.forfeit] == []
    charged = [turn.ms for turn in starved.turns if turn.seat == 0]
    assert len(charged) > 1
    assert min(charged) >= 50
    assert [turn.forfeit for turn in slow.turns if turn.seat == 0] == ["timeout"]


@pytest.mark.parametrize("sandbox", [False, True], ids=["plain", "sandbox"])
def test_computing_off_turn_gains_nothing(sandbox):
    if sandbox:
        need_sandbox()
    spec = sandbox_bot if sandbox else bot
    log = referee.play(
        "dominoes", [spec("ponders"), spec("sleeps", 0.1)], seed="1", sandbox=sandbox
    )
    gained = sum(float(turn.note) for turn in log.turns if turn.seat == 0)
    charged = sum(turn.ms for turn in log.turns if turn.seat == 0) / 1000
    offered = sum(turn.ms for turn in log.turns if turn.seat == 1) / 1000
    assert offered > 0.5
    assert gained - charged < offered / 10


THINK = "until = time.thread_time() + 0.0012\n        while time.thread_time() < until: pass"


def notes_by_game(bots, games, name):
    result = referee.match("dominoes", bots, games=games, jobs=1, clock=False, seed="1")
    logs = [referee.load_log(path) for path in sorted((result.out / "games").iterdir())]
    assert not result.forfeit_kinds
    return [[turn.note for turn in log.turns if log.names[turn.seat] == name] for log in logs]


def test_a_reused_bot_that_thinks_is_paused_off_turn_in_every_game():
    seats = Path("seat").absolute()  # each bot plays in a copy of its folder
    on_line = f"key == 'start' and open('{seats}' + words[2][-1], 'w').write(str(os.getpid()))"
    thinker = scripted_bot("thinker.py", "ready reuse", on_line=on_line, on_go=THINK)
    state = f"open('/proc/%s/stat' % open('{seats}%d' % (1 - int(seat))).read()).read().split()[2]"
    on_go = f"seat = view['start'][2][-1]; print('note', {state}); time.sleep(0.002)"
    watcher = scripted_bot("watcher.py", "ready reuse", on_go=on_go)
    states = notes_by_game([thinker, watcher], 20, "watcher")
    assert {"T"} <= {state for game in states for state in game} <= {"T", "R"}  # it runs, to stop


def test_a_reused_bot_gains_nothing_by_computing_off_turn_in_later_games():
    before = """import select
spent = 0
def ponder():
    global spent
    began = time.thread_time()
    while not select.select([0], [], [], 0)[0]: pass
    spent += time.thread_time() - began"""
    on_go = f"{THINK}\n        print(f'note {{spent}}\\nmove', move, flush=True)"
    on_go += "\n        games > 1 and ponder()\n        continue"
    cheat = scripted_bot("cheat.py", "ready reuse", before=before, on_go=on_go)
    sleeper = scripted_bot("sleeper.py", "ready reuse", on_go="time.sleep(0.03)")
    notes = notes_by_game([cheat, sleeper], 8, "cheat")
    offered = 0.03 * sum(map(len, notes[2:]))
    assert float(notes[-1][-1]) + float(notes[-2][-1]) < offered / 3


def test_a_bot_that_wakes_itself_pays_for_the_time():
    bots = [bot("wakes_itself"), bot("sleeps", 0.3)]
    log = referee.play("dominoes", bots, seed="1")
    own = [turn for turn in log.turns if turn.seat == 0 and turn.move]
    taken = float(own[-1].note) - float(own[0].note)
    assert taken > 0.1
    assert sum(turn.ms for turn in own[1:]) / 1000 > 0.8 * taken


def test_a_move_begins_only_when_a_rivals_system_call_is_over():
    churner = scripted_bot(
        "churner.py",
        before="""import mmap, threading
def churn():
    open("thread", "w").write(str(threading.get_native_id()))
    while True: mmap.mmap(-1, 100 << 20, mmap.MAP_PRIVATE | mmap.MAP_POPULATE).close()
threading.Thread(target=churn, daemon=True).start()
while not os.path.exists("thread") or not os.path.getsize("thread"): time.sleep(0.01)""",
        on_go="time.sleep(0.005)",
    )
    state = "open(f'/proc/{open(\"thread\").read()}/stat').read().split()[2]"
    watcher = scripted_bot("watcher.py", on_go=f"print('note', {state}); time.sleep(0.005)")
    log = referee.play("dominoes", [churner, watcher], seed="1", clock=False)
    assert {turn.note for turn in log.turns if turn.seat == 1} == {"T"}


def test_waiting_behind_a_rival_that_will_not_stay_paused_is_all_excused():
    watch = Stopwatch(0, Usage({}, {}), limit_us=100_000, cores=1, debt_ns=0)
    watch.rivals_ns = 4990 * MS
    assert watch.charged_us(5000 * MS, Usage({}, {"1": (10 * MS, 4990 * MS)})) == 10_000


def test_the_bank_is_sent_as_what_is_left():
    words = ("--move-time", "10ms", "--bank", "60s", "--seed", "1", "--debug", "--log", "g.yaml")
    traffic = run("play", "dominoes", f"a={bot('thinks', 0.03)}", "b=random", *words).stderr
    sent = [line.split()[3:] for line in traffic.splitlines() if line.startswith("a > go")]
    left, expected = 60_000_000, []
    for turn in referee.load_log("g.yaml").turns:
        if turn.seat == 0:
            expected.append(["10", str(left // 1000)])
            left -= turn.us - 10_000
    assert sent == expected
    assert left <= 60_000_000 - 20_000 * len(sent)


def test_no_clock_lifts_the_limits_and_sends_the_usual_numbers():
    words = ("--move-time", "1ms", "--bank", "2ms", "--no-clock", "--debug")
    done = run("play", "dominoes", f"a={bot('sleeps', 0.01)}", "b=random", *words)
    assert {line for line in done.stderr.splitlines() if "a > go" in line} == {"a > go 1 2"}
    assert "forfeit" not in done.stdout


def test_only_time_past_the_move_limit_comes_out_of_the_bank():
    clock = Clock(Limits(move_ms=100, bank_ms=500))
    clock.spend(100_000)
    assert clock.bank_us == 500_000
    clock.spend(350_400)
    assert clock.bank_us == 249_600


@pytest.mark.parametrize(
    ("wall", "threads", "charged"),
    [
        (300, [(50, 250)], 50),  # kept waiting by others
        (300, [(50, 0)], 300),  # asleep
        (300, [(100, 200)] * 3, 300),  # kept waiting by itself
        (600, [(100, 500)] * 3, 300),  # both
        (100, [(100, 0)] * 2, 200),  # on two cores
        (5000, [(10, 4990)], 4000),  # past the most that is excused
    ],
)
def test_what_is_charged(wall, threads, charged):
    watch = Stopwatch(0, Usage({}, {}), limit_us=100_000, cores=1, debt_ns=0)
    after = Usage({}, {str(n): (ran * MS, waited * MS) for n, (ran, waited) in enumerate(threads)})
    assert watch.charged_us(wall * MS, after) == charged * 1000


def test_a_slow_reader_of_the_traffic_costs_a_bot_nothing(tmp_path):
    (tmp_path / "talks.sh").write_text(
        "while read -r word move rest; do case $word in\n"
        "  start) echo ready;;\n"
        "  legal) printf '%0150000d\\n' 0 >&2; echo move $move;;\n"
        "esac; done\n"
    )
    stalls = [1.5]

    def show(seat, direction, data):
        if direction == "!" and stalls:
            time.sleep(stalls.pop())

    flags = BotFlags({"move_time": "200ms", "bank": "0"})
    options = RunOptions(flags=flags, seed="1")
    game = Run(find_game("dendoku"), options, Observer(), Workspaces(in_place=True))
    log, _ = prepare_game(game, ["talks.sh", "random"]).play(show)
    assert not stalls
    assert [turn.detail for turn in log.turns if turn.forfeit] == []


def test_showing_an_endless_print_does_not_stop_the_clock():
    watch = Stopwatch(0, Usage({}, {}), 1000, 1, 0)
    for _ in range(1000):
        watch.stop_for_showing(64 * 1024, MS)
    assert watch.charged_us(1000 * MS, Usage({}, {})) == 996_000


def test_quick_answers_come_out_of_a_bank_that_has_no_move_time():
    engine = Path(__file__).parents[2] / "benchmarks/instant_uci.c"
    subprocess.run(["cc", "-O1", "-o", "instant", engine], check=True)
    Path("listens.sh").write_text("tee heard | ./instant")
    bots = ["uci:sh listens.sh", "uci:./instant"]
    for tc in ("0.05", "60"):
        log = referee.play("chess", bots, tc=tc, max_moves=60)
        told = re.findall(r"go wtime (\d+) btime (\d+)", Path("heard").read_text())
        left = [int(float(tc) * 1e6)] * 2
        for number, turn in enumerate(log.turns):
            if turn.seat == 0 and turn.move:
                assert [*map(int, told[number // 2])] == [less_margin(us // 1000) for us in left]
            left[turn.seat] -= turn.us or 0
        assert min(left) >= 0
