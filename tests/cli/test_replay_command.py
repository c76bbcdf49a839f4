import os
import pty
import re
import select
import termios
from contextlib import contextmanager
from pathlib import Path

import pytest
from playing import SAMPLE_LOGS, random_log
from support import run, start, wait_for

from referee import load_log
from referee.engine.logs.model import Player
from referee.engine.logs.write import log_text

DOMINOES = SAMPLE_LOGS / "dominoes-blocked.yaml"
DENDOKU = SAMPLE_LOGS / "dendoku-forfeits.yaml"
CLEAR, HELP = "\x1b[2J", "q: quit"


def saved(log):
    Path("g.yaml").write_text(log_text(log), "utf-8")
    return "g.yaml"


class Terminal:
    """A command on a real terminal of 80 by 24."""

    def __init__(self, words, **variables):
        self.keyboard, self.device = pty.openpty()
        termios.tcsetwinsize(self.device, (24, 80))
        self.settings = termios.tcgetattr(self.device)
        env = {**os.environ, "TERM": "xterm", "COLUMNS": "", "LINES": "", **variables}
        self.process = start(*words, stdin=self.device, stdout=self.device, env=env)

    def read_until(self, text, times=1):
        received = bytearray()

        def arrived():
            while select.select([self.keyboard], [], [], 0)[0]:
                received.extend(os.read(self.keyboard, 65536))
            return received.count(text.encode()) >= times

        wait_for(arrived)
        return received.decode().replace("\r\n", "\n")

    def press(self, key):
        os.write(self.keyboard, key.encode())
        return self.read_until(HELP)


@contextmanager
def terminal(*words, **variables):
    opened = Terminal(words, **variables)
    try:
        yield opened
    finally:
        opened.process.kill()
        opened.process.communicate()
        os.close(opened.keyboard)
        os.close(opened.device)


def test_piped_it_is_plain_text_with_every_turn_even_with_step():
    shown = run("replay", DOMINOES, "--step").stdout
    log = load_log(DOMINOES)
    assert re.findall(r"\(seat (\d)\) plays (\S+)", shown) == [
        (str(turn.seat), turn.move) for turn in log.turns
    ]
    assert all(line.isprintable() for line in shown.splitlines())
    assert "heavy: draw 6-6" in shown
    assert "“sheds" in shown
    assert shown.endswith(
        "heavy wins after 25 moves: neither could lay a tile, so the pips decided.\n"
    )


def test_dendoku_shows_blockers_scored_lines_and_forfeits_in_ascii_if_need_be():
    shown = run("replay", DENDOKU, env={**os.environ, "PYTHONIOENCODING": "ascii"}).stdout
    assert "  +---------+---------+---------+" in shown
    assert re.search(r"^\d \|.* # ", shown, re.M)
    assert re.search(r"\[\d\]\[\d\]\(\d\)", shown)
    assert re.search(r"scored [a-i]\d-[a-i]\d-[a-i]\d", shown)
    assert "quits (seat 1) forfeits, crash: exited" in shown


def test_a_seat_is_shown_only_what_it_knew():
    shown = run("replay", DOMINOES, "--seat", 1).stdout
    assert "random: draw 4-5" in shown
    assert not re.search(r"heavy: draw \d|“|^(seat 0|boneyard) .*\d", shown, re.M)
    assert "[0|0]" not in shown
    assert not re.search(r"Turn \d+ of", shown)
    assert set(re.findall(r"\(seat (\d)\) plays .* m?s$", shown, re.M)) == {"1"}
    others = run("replay", DENDOKU, "--seat", 0).stdout
    assert "wrong (seat 3) forfeits, illegal\n" in others
    assert "oops" not in others
    assert "no seat 2" in run("replay", DOMINOES, "--seat", 2, expect=2).stderr


def test_names_and_notes_stay_text():
    log = random_log("dominoes")
    log.players = [Player("\x1b]0;x\x07"), Player("\x0ered\nline")]
    log.turns[0] = log.turns[0]._replace(note="\x1b[2J\r\x9b")
    shown = run("replay", saved(log)).stdout
    assert all(line.isprintable() for line in shown.split("\n"))
    assert "\\x0ered\\nline (seat 1)" in shown


def test_a_folder_is_refused_with_the_command_that_takes_one():
    assert "`referee report`" in run("replay", SAMPLE_LOGS, expect=2).stderr


def test_a_bad_log_is_shown_up_to_its_fault():
    log = random_log("dominoes")
    log.turns[2] = log.turns[2]._replace(move="9-9L")
    done = run("replay", saved(log), expect=1)
    assert "Turn 2 of" in done.stdout
    assert "g.yaml, turn 3: " in done.stderr


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_colour_unless_no_color_is_set(no_colour):
    with terminal("replay", DOMINOES, NO_COLOR=no_colour) as screen:
        assert ("\x1b" in screen.read_until("pips decided.")) != bool(no_colour)


def test_stepping_goes_both_ways_and_puts_the_terminal_back():
    with terminal("replay", DOMINOES, "--step") as screen:
        assert "The deal" in screen.read_until(HELP)
        for key, title in [
            ("\x1b[D", "The deal"),
            ("\x1b[C", "Turn 1 of"),
            (" ", "Turn 2 of"),
            ("\x1b[D", "Turn 1 of"),
            ("\x1b[6~", "Turn 11 of"),
            ("\x1b[F", "heavy wins"),
            (" ", "Turn 25 of"),
            ("\x1b[H", "The deal"),
        ]:
            assert title in screen.press(key)
        os.write(screen.keyboard, b"q")
        screen.read_until("\x1b[?25h\x1b[?1049l")
        assert screen.process.wait(60) == 0
        assert termios.tcgetattr(screen.device) == screen.settings


def test_every_step_of_eight_players_fits_80_by_24():
    log = random_log("dendoku", players=8, rack_size=9)
    log.turns = [turn._replace(note="a remark") for turn in log.turns]
    with terminal("replay", saved(log), "--step") as screen:
        shown = screen.read_until(HELP)
        os.write(screen.keyboard, b" " * (len(log.turns) + 1))
        shown += screen.read_until(HELP, len(log.turns) + 1)
    screens = shown.split(CLEAR)[1:]
    assert "no more tiles could be laid" in screens[-1]
    for text in screens:
        lines = re.sub(r"\x1b\[[0-9;?]*.", "", text).split("\n")
        assert len(lines) <= 24
        assert max(map(len, lines)) <= 80
