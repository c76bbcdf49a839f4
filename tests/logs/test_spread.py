"""Work on many logs gives the same in workers as in one process, and leaves nothing behind."""

import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playing import FIVES
from support import leftovers, start, wait_for

import referee
from referee.checks.verify import verify_paths
from referee.engine import spread
from referee.engine.game_process import find_game
from referee.engine.processes.worker import call_in_worker
from referee.engine.spread import Spread
from referee.errors import InputError, LogFault
from referee.output.site.build import build_site

OUT = Path("out")


def spread_from(monkeypatch, seconds):
    monkeypatch.setattr(spread, "_SECONDS_TO_MEASURE", seconds)
    monkeypatch.setattr(spread, "_SECONDS_WORTH_SPREADING", seconds)


def where(item):
    if isinstance(item, Exception):
        raise item
    if isinstance(item, float):
        time.sleep(item)
    return item, os.getpid()


def test_a_little_work_starts_no_process(monkeypatch):
    monkeypatch.setattr(spread, "_SECONDS_TO_MEASURE", 60)
    with Spread(where, "testing") as work:
        assert list(work.map(range(50))) == [(item, os.getpid()) for item in range(50)]


def test_slow_items_move_to_workers_and_come_back_in_order():
    # The long one cuts its batch short, so the rest of that batch is sent out again.
    items, counts = [0.02, 0.02, *range(300), 0.3, *range(300)], []
    with Spread(where, "testing", progress=lambda *count: counts.append(count)) as work:
        found = list(work.map(items))
        assert [item for item, _ in work.map([7, 8])] == [7, 8]
    assert [item for item, _ in found] == items
    assert [pid == os.getpid() for _, pid in found] == [True] * 2 + [False] * 601
    assert counts == sorted(counts)
    assert counts[-1] == (605, 605)
    assert not leftovers()


def test_the_first_error_comes_after_the_results_before_it():
    found = []
    with pytest.raises(LogFault, match="first"), Spread(where, "testing", workers=2) as work:
        for item, _ in work.map([0.2, 1, LogFault("first"), InputError("second"), 60.0]):
            found.append(item)
    assert found == [0.2, 1]
    assert not leftovers()


def outputs(to, game):
    """Return all that verify, export and report give for OUT, as a run and as loose logs."""
    rules = find_game(game)
    shutil.rmtree(OUT / "site", ignore_errors=True)
    verdicts = [verify_paths(paths, rules) for paths in ([OUT], [OUT / "games"])]
    try:
        exported = referee.export(OUT, to), Path(to).read_text()
    except referee.RefereeError as error:
        exported = str(error)
    faults = build_site(OUT, rules).faults
    return verdicts, exported, faults, {f: f.read_bytes() for f in OUT.glob("site/replays/*")}


@pytest.mark.parametrize(("game", "to"), [("dominoes", "games.csv"), ("chess", "games.pgn")])
def test_workers_give_what_one_process_does(monkeypatch, game, to):
    limits = {"max_moves": 5} if game == "chess" else {}
    referee.match(game, ["a=random", "b=random"], games=12, seed="s", out=OUT, **limits)
    for spoilt in ((), (9, 5)):
        for log in (OUT / f"games/{number:06}.yaml" for number in spoilt):
            log.write_text(re.sub(r'move: "[^"]*"', 'move: "z"', log.read_text(), count=1))
        spread_from(monkeypatch, 60)
        alone = outputs(to, game)
        spread_from(monkeypatch, 0)
        assert outputs(to, game) == alone
        assert len(alone[0][1].faults) == len(alone[2]) == len(spoilt)


def report_in_a_worker():
    spread._SECONDS_TO_MEASURE = spread._SECONDS_WORTH_SPREADING = 0
    return build_site(OUT, find_game(FIVES)).replays


def test_a_worker_can_spread_a_users_game():
    referee.match(FIVES, ["a=random", "b=random"], games=6, out=OUT)
    assert call_in_worker(report_in_a_worker) == 6


SCRIPT = """
import sys, threading
from pathlib import Path
import referee
from referee.checks.verify import verify_paths
from referee.engine import spread

spread._SECONDS_TO_MEASURE = spread._SECONDS_WORTH_SPREADING = 0
print("began")
def work():
    print(referee.export("out", "games.csv"), verify_paths([Path("out")]).faults)
thread = threading.Thread(target=work)
thread.start()
thread.join()
"""


def test_a_thread_of_a_script_with_no_main_guard_can_spread():
    referee.match("dominoes", ["a=random", "b=random"], games=8, out=OUT)
    Path("script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("began\n8 []\n", "")
    assert not leftovers()


STALLING = """
import os, time
from referee.games.dominoes import Dominoes

class Stalling(Dominoes):
    name = "stalling"
    drawing = None

    def start(self, *arguments):
        while os.path.exists("stall"):
            time.sleep(0.01)
        return super().start(*arguments)
"""


@pytest.mark.parametrize(
    ("words", "shown"),
    [(["verify", "out"], b"verifying"), (["report", "out"], b"writing the site")],
)
def test_long_work_shows_a_bar_and_ctrl_c_ends_it(words, shown):
    Path("stalling.py").write_text(STALLING)
    referee.match("stalling.py", ["a=random", "b=random"], games=4, out=OUT)
    Path("stall").touch()
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    with start(*words, "--game", "stalling.py", stderr=terminal, env=environment) as command:
        os.close(terminal)
        text = b""
        while shown not in text:
            text += os.read(screen, 4096)
        command.send_signal(signal.SIGINT)
        assert command.wait(60) == 130
    os.close(screen)
    wait_for(lambda: not leftovers())
