"""Counts the unseen tiles, and leaves the ends least likely to get a reply.

Every tile outside the line and our hand is with the opponent or in the boneyard. Draws and passes
narrow that down: the tiles held at that moment show neither end, though a tile drawn later may.
So this bot keeps the possibilities for each of the opponent's tiles apart, and works out from them
the chance that none fits. Among equal moves it sheds the most pips.
"""

import sys

Tile = tuple[int, int]
TILES = {(low, high) for high in range(7) for low in range(high + 1)}


def parse(word: str) -> Tile:
    low, high = sorted((int(word[0]), int(word[2])))
    return low, high


def pips(move: str) -> int:
    return int(move[0]) + int(move[2])


def ends_after(ends: tuple[int, int], move: str) -> tuple[int, int]:
    left, right = ends
    return (pips(move) - left, right) if move[3] == "L" else (left, pips(move) - right)


def misfits(tiles: set[Tile], ends: tuple[int, int]) -> set[Tile]:
    return {tile for tile in tiles if tile[0] not in ends and tile[1] not in ends}


class Memory:
    """What the events of one game have shown about the opponent's hand."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.ends = (0, 0)
        # What each of the opponent's tiles might be, oldest first. An older tile has been
        # through every miss that a newer one has, so each set lies within the next.
        self.hidden = [TILES] * 7

    def observe(self, seat: str, kind: str, details: list[str]) -> None:
        theirs = seat != self.seat
        if kind in ("open", "play"):
            tile = parse(details[0])
            self.ends = tile if kind == "open" else ends_after(self.ends, details[0])
            if theirs:
                # Crossing off the oldest that it could have been rules out no possible hand.
                self.hidden.remove(next(maybe for maybe in self.hidden if tile in maybe))
        elif kind in ("draw", "pass") and theirs:
            self.hidden = [misfits(maybe, self.ends) for maybe in self.hidden]
            if kind == "draw":
                self.hidden.append(TILES)


def reply_chance(hidden: list[set[Tile]], ends: tuple[int, int]) -> float:
    """Deal the hidden tiles one by one, each from what it might be less those already dealt."""
    stuck = 1.0
    for dealt, maybe in enumerate(hidden):
        stuck *= max(len(misfits(maybe, ends)) - dealt, 0) / (len(maybe) - dealt)
    return 1 - stuck


def choose(view: dict[str, list[str]], memory: Memory) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    seen = {parse(word) for word in view["hand"] + view["line"]}
    hidden = [maybe - seen for maybe in memory.hidden]
    chance = {move: reply_chance(hidden, ends_after(memory.ends, move)) for move in view["legal"]}
    move = min(chance, key=lambda move: (chance[move], -pips(move)))
    return move, f"{chance[move]:.0%} chance of a reply"


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    memory = Memory("0")
    view: dict[str, list[str]] = {}
    for line in sys.stdin:
        word, *rest = line.split() or [""]
        if word == "event" and len(rest) >= 2:
            memory.observe(rest[0], rest[1], rest[2:])
        elif word == "go":
            move, note = choose(view, memory)
            say(f"note {note}\nmove {move}")
        elif word == "start":
            settings = dict(pair.split("=", 1) for pair in rest if "=" in pair)
            memory = Memory(settings["seat"])
            say("ready reuse")
        else:
            view[word] = rest


if __name__ == "__main__":
    main()
