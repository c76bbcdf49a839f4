"""Ways to question a sample bot: as a process, or as a module."""

import runpy
import subprocess
import sys
from types import SimpleNamespace

from support import ROOT

from referee.base.seeds import Dice
from referee.engine.game_process import find_game
from referee.engine.position import Position
from referee.engine.transcript import Transcript

FOLDER = ROOT / "sample_bots"
GAMES = ("dominoes", "dendoku", "lightcycles")
SAMPLES = [(game, path.stem) for game in GAMES for path in sorted((FOLDER / game).glob("*.py"))]
SAMPLES += [(game, "random") for game in GAMES]


def path_of(game, name):
    return FOLDER / "random_bot.py" if name == "random" else FOLDER / game / f"{name}.py"


def load(game, name):
    return SimpleNamespace(**runpy.run_path(str(path_of(game, name))))


def replies(path, text, flags=("-I", "-S", "-u")):
    command = [sys.executable, *flags, str(path)]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def decide(game, name, turn, settings="", seed=1):
    """A bot's move and note, from seat 0 of two, in one turn."""
    start = f"start protocol=1 game={game} seat=0 players=2 seed={seed} {settings}"
    ready, note, move = replies(path_of(game, name), f"{start}\n{turn}\ngo 1000 2000\n")
    assert ready == "ready reuse"
    return move.removeprefix("move "), note.removeprefix("note ")


def random_game(name, seed, players=2):
    """Yield the position and its transcript before each decision of a random game."""
    game, dice = find_game(name), Dice(seed)
    options = {option.name: option.default for option in game.options}
    position = Position(game, game.deal(dice, players, options), players, options)
    sent = Transcript(position, seed)
    while position.state.seat is not None:
        yield position, sent
        position.play(dice.choice(position.state.legal()))


def events_in(turn):
    """The events of a turn's text, as the arguments of a bot's `Memory.observe`."""
    lines = [line.split() for line in turn.splitlines()]
    return [(words[1], words[2], words[3:]) for words in lines if words[0] == "event"]


def view_in(text):
    return {words[0]: words[1:] for words in map(str.split, text.splitlines())}
