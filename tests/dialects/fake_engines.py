"""Small engines whose habits a test fills in. Each copies its input to stderr."""

from authoring import write

from referee.bots.copies.workspace import Workspaces
from referee.engine.bot_settings import read_bot_flags
from referee.engine.dialects import find_dialect
from referee.engine.game_process import find_game
from referee.engine.limits import Clock, Limits
from referee.engine.position import Position
from referee.games import Dice
from referee.games.options import settle_options
from referee.runs.one_game import prepare_game
from referee.runs.options import Observer, RunOptions
from referee.runs.programs import Run

# Two of them play the fool's mate.
_UCI = """
import os, sys, time
def say(text):
    os.write(1, text.encode() + b"\\n")
{before}
for line in sys.stdin:
    print(line, end="", file=sys.stderr)
    word, *rest = line.split()
    {habit}
    if word == "uci":
        say("id name Fake\\noption name Skill Level type spin default 20 min 0 max 20\\nuciok")
    elif word == "isready":
        say("readyok")
    elif word == "position":
        move = ["f2f3", "e7e5", "g2g4", "d8h4"][len(rest[2:])]
    elif word == "go":
        say("bestmove " + move)
"""
# It takes one point, and then passes.
_GTP = """
import os, sys, time
def say(text):
    os.write(1, text.encode() + b"\\n\\n")
known = "boardsize clear_board komi play genmove time_settings time_left level".split()
{before}
for line in sys.stdin:
    print(line, end="", file=sys.stderr)
    word, *rest = line.split()
    {habit}
    if word == "list_commands":
        say("= " + "\\n".join(known))
    elif word == "clear_board":
        moves = {{"b": ["A1"], "w": ["C2"]}}
        say("=")
    elif word == "genmove":
        say("= " + (moves[rest[0]] or ["pass"]).pop())
    else:
        say("= 2" if word == "protocol_version" else "=" if word in known else "? unknown command")
"""


def fake(dialect, name="fake", before="", habit=""):
    text = {"uci": _UCI, "gtp": _GTP}[dialect].format(before=before, habit=habit)
    return f"{dialect}:{write(f'{name}.py', text)}"


def played(game, bots, params=None, options=None, sandbox=False, **limits):
    """The log, and the lines of seat 0's stderr."""
    flags = read_bot_flags(limits, params)
    asked = RunOptions(flags=flags, seed="engines", game_options=options or {}, sandbox=sandbox)
    with Workspaces(in_place=True) as workspaces:
        log, stderr = prepare_game(Run(find_game(game), asked, Observer(), workspaces), bots).play()
    return log, stderr.get(0, b"").decode().splitlines()


def forfeit_in(log):
    (turn,) = [turn for turn in log.turns if turn.forfeit]
    assert turn.seat == 0
    return turn.forfeit, turn.detail


class Talk:
    """A dialect with no process. `replies` answers each step of a handshake."""

    def __init__(self, dialect, replies):
        self.dialect, self._replies = find_dialect(dialect)(), replies

    def start(self, params=None, limits=None, deal=None):
        game = find_game(self.dialect.game.name)
        options = settle_options(game.options, {})
        self.position = Position(game, deal or game.deal(Dice(""), 2, options), 2, options)
        clocks = [Clock(each) for each in limits or [Limits()] * 2]
        self.clock, sent = clocks[0], []
        start = self.position.start_for(0, "", (), params or {}, clocks)
        for text in self.dialect.start(start, self.clock):
            sent += text.splitlines()
            assert self.hear("".join(map(self._replies, text.splitlines()))).kind == "ready"
        return sent

    def turn(self):
        return self.dialect.turn(self.clock).splitlines()

    def hear(self, text):
        answers = [answer for line in text.split("\n") if (answer := self.dialect.read(line))]
        assert len(answers) == 1
        return answers[0]
