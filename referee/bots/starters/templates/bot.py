# {introduction}

import random
import sys
from dataclasses import dataclass, field
from typing import NamedTuple


class Event(NamedTuple):
    seat: int
    kind: str
    words: list[str]


@dataclass
class Game:
    """All that this seat knows. Each game gets a new one, so keep anything you remember here."""

    seat: int
    players: int
    options: dict[str, str]
    dice: random.Random
    events: list[Event] = field(default_factory=list)  # since the game began
    view: dict[str, list[str]] = field(default_factory=dict)
    lines: dict[str, list[list[str]]] = field(default_factory=dict)  # for keys that repeat
    legal: list[str] = field(default_factory=list)
    move_ms: int = 0
    bank_ms: int = 0


def choose(game: Game) -> str:
    """Return one of game.legal. To debug, print with file=sys.stderr."""
    if param(game, "first", 0) > 0:  # try --set NAME:first=1
        return game.legal[0]
    note(f"one of {len(game.legal)}, at random")
    return game.dice.choice(game.legal)


def param(game: Game, key: str, usual: float) -> float:
    """The number from `--set NAME:KEY=VALUE` or `referee tune`, or else the usual one."""
    return float(game.options.get(f"param.{key}", usual))


def note(text: str) -> None:
    """Explain the next move, in the log and in replays."""
    print("note", text)


def main() -> None:
    game = None
    for line in sys.stdin:
        key, *words = line.split() or [""]
        if key == "start":
            options = dict(word.split("=", 1) for word in words if "=" in word)
            dice = random.Random(int(options["seed"]))
            game = Game(int(options["seat"]), int(options["players"]), options, dice)
            print("ready reuse", flush=True)
        elif game is None:
            continue
        elif key == "event":
            game.events.append(Event(int(words[0]), words[1], words[2:]))
        elif key == "legal":
            game.legal = words
        elif key == "go":
            game.move_ms, game.bank_ms = int(words[0]), int(words[1])
            print("move", choose(game), flush=True)
            game.view, game.lines = {}, {}
        else:
            game.view[key] = words
            game.lines.setdefault(key, []).append(words)


if __name__ == "__main__":
    main()
