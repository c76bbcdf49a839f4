"""How the site of `--watch` ends: with its digest, or saying that the run has stopped."""

import subprocess
import sys

from sites import play_contest, random_bots
from support import wait_for

from referee.contest import read_contest
from referee.engine.game_process import find_game
from referee.output.site.build import Watcher
from referee.output.site.heartbeat import HEARTBEAT_FILE, STOPPED

BEATING = """
import sys
from referee.output.site.heartbeat import send_heartbeats
with send_heartbeats(sys.argv[1]):
    input()
"""


def test_the_digest_is_shown_though_the_last_game_was_shown_before_it(tmp_path):
    watcher, pages = Watcher(tmp_path / "out", find_game("dominoes")), []

    def refresh(_):
        watcher.refresh(force=True)
        pages.append(watcher.index.read_text("utf-8"))

    stages = [{"format": "round-robin", "games": 2}]
    out = play_contest(tmp_path, random_bots(2), stages, on_update=refresh)
    assert "Final standings" in pages[-2]
    assert "data-generation" in pages[-2]
    assert read_contest(out).digest in pages[-1]
    assert "data-generation" not in pages[-1]


def test_a_run_that_is_killed_is_reported_as_stopped(tmp_path):
    file = tmp_path / HEARTBEAT_FILE
    file.parent.mkdir()
    with subprocess.Popen([sys.executable, "-c", BEATING, tmp_path], stdin=subprocess.PIPE) as run:
        wait_for(file.exists)
        assert file.read_text() != STOPPED
        run.kill()
    wait_for(lambda: file.read_text() == STOPPED)
