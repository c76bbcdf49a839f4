"""Searches for the move that keeps the most squares nearer to itself than to any rival.

The lesson is how to search when all move at once: assume that the nearest rival guesses your
move, and makes the reply that is worst for you. Once walled off, it fills its space along the
walls. A set of squares is one integer, a bit for each, so a flood takes a whole step at a time.
"""

import random
import sys

TICKS = 2  # how far it looks ahead
LARGEST_SEARCHED = 1000  # with more free squares than this, it looks one tick ahead
LOST = -1_000_000
BOTH_CRASH = -20  # in squares: it takes a draw only when it is this far behind


class Map:
    def __init__(self, rows: list[str]) -> None:
        # A wall after each row keeps a step east or west from wrapping round.
        self.text = "#".join(rows)
        self.stride = len(rows[0]) + 1
        self.free = int("".join("01"[sign == "."] for sign in reversed(self.text)), 2)

    def head(self, seat: str) -> int:
        return 1 << self.text.index(seat)

    def steps(self, head: int, free: int) -> dict[str, int]:
        """The free squares beside a head, by move."""
        beside = (head >> self.stride, head << 1, head << self.stride, head >> 1)
        return {move: square for move, square in zip("NESW", beside, strict=True) if square & free}

    def spread(self, squares: int) -> int:
        return squares << 1 | squares >> 1 | squares << self.stride | squares >> self.stride

    def reach(self, head: int, free: int) -> int:
        reached, edge = 0, head
        while edge := self.spread(edge) & free & ~reached:
            reached |= edge
        return reached

    def nearest(self, head: int, rivals: int) -> int:
        """The rival that could be met soonest, or 0 if none can."""
        edge, free = head, self.free
        while edge := self.spread(edge) & free:
            if met := self.spread(edge) & rivals:
                return met & -met
            free ^= edge
        return 0

    def lead(self, mine: int, theirs: int, free: int) -> int:
        """The squares that I would reach first, less those that they would."""
        lead = 0
        while mine or theirs:
            mine, theirs = self.spread(mine) & free, self.spread(theirs) & free
            free &= ~(mine | theirs)
            lead += mine.bit_count() - theirs.bit_count()
        return lead

    def worth(self, step: int, rival: int, others: int, free: int, ticks: int) -> int:
        """What a step is worth against the rival's best reply. The others stand still."""
        outcomes = []
        for reply in self.steps(rival, free).values() or [0]:
            left = free & ~(step | reply)
            onward = self.steps(step, left).values()
            if reply == step:
                outcomes.append(BOTH_CRASH)
            elif not onward and reply:
                outcomes.append(LOST if self.steps(reply, left) else BOTH_CRASH)
            elif ticks > 1 and onward:
                outcomes.append(max(self.worth(s, reply, others, left, ticks - 1) for s in onward))
            else:
                outcomes.append(self.lead(step, reply | others, left))
        return min(outcomes)

    def room(self, step: int) -> int:
        """The most squares that are left on any one side of a step."""
        free = self.free & ~step
        sides = [self.reach(s, free) | s for s in self.steps(step, free).values()]
        return max((side.bit_count() for side in sides), default=0)


def choose(rows: list[str], seat: str, dice: random.Random) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    board = Map(rows)
    head, free = board.head(seat), board.free
    rivals = sum(board.head(other) for other in "0123" if other != seat and other in board.text)
    steps = board.steps(head, free)
    moves = dice.sample(list(steps), len(steps))
    if not moves:
        return "N", "boxed in"
    if not (rival := board.nearest(head, rivals)):
        room = {move: board.room(step) for move, step in steps.items()}
        move = max(moves, key=lambda move: (room[move], -len(board.steps(steps[move], free))))
        return move, f"walled off, with room for {room[move]}"
    others, ticks = rivals ^ rival, TICKS if free.bit_count() <= LARGEST_SEARCHED else 1
    worth = {move: board.worth(step, rival, others, free, ticks) for move, step in steps.items()}
    move = max(moves, key=lambda move: (not steps[move] & board.spread(others), worth[move]))
    return move, "trapped" if worth[move] == LOST else f"territory {worth[move]:+}"


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    seat, dice = "0", random.Random()
    rows: list[str] = []
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "row":
            rows.append(rest.split()[0])
        elif word == "go":
            move, note = choose(rows, seat, dice)
            say(f"note {note}\nmove {move}")
            rows = []
        elif word == "start":
            settings = dict(pair.split("=", 1) for pair in rest.split() if "=" in pair)
            seat, dice, rows = settings["seat"], random.Random(settings["seed"]), []
            say("ready reuse")


if __name__ == "__main__":
    main()
