"""Remembers the ends that the opponent could not play on, and offers them again.

The lesson is reading `event` lines. A player who can play must, so a draw or a pass proves that
the hand shows neither end. The proof fades, because each tile drawn may show anything. So for each
number this bot counts the opponent's tiles that might show it, and leaves the ends with the lowest
count. Among equal moves it sheds the most pips.
"""

import sys


def pips(move: str) -> int:
    return int(move[0]) + int(move[2])


def ends_after(ends: tuple[int, int], move: str) -> tuple[int, int]:
    left, right = ends
    return (pips(move) - left, right) if move[3] == "L" else (left, pips(move) - right)


class Memory:
    """What the events of one game have shown about the opponent's hand."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.ends = (0, 0)
        self.held = 7
        self.might_show = [7] * 7  # for each number, how many of the opponent's tiles

    def observe(self, seat: str, kind: str, details: list[str]) -> None:
        theirs = seat != self.seat
        if kind in ("open", "play"):
            laid = details[0]
            numbers = (int(laid[0]), int(laid[2]))
            self.ends = numbers if kind == "open" else ends_after(self.ends, laid)
            if theirs:
                self.held -= 1
                for number in set(numbers):
                    self.might_show[number] -= 1
                self.might_show = [min(count, self.held) for count in self.might_show]
        elif kind in ("draw", "pass") and theirs:
            for number in self.ends:
                self.might_show[number] = 0
            if kind == "draw":
                self.held += 1
                self.might_show = [count + 1 for count in self.might_show]


def choose(legal: list[str], memory: Memory) -> tuple[str, str]:
    """Return a move, and a note that explains it."""

    def offered(move: str) -> set[int]:
        return set(ends_after(memory.ends, move))

    def risk(move: str) -> int:
        return sum(memory.might_show[number] for number in offered(move))

    move = min(legal, key=lambda move: (risk(move), -pips(move)))
    weak = [str(end) for end in sorted(offered(move)) if memory.might_show[end] < memory.held]
    if not weak:
        return move, "no weak end to offer"
    return move, f"offers {' and '.join(weak)}, which the opponent lacked"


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
            move, note = choose(view["legal"], memory)
            say(f"note {note}\nmove {move}")
        elif word == "start":
            settings = dict(pair.split("=", 1) for pair in rest if "=" in pair)
            memory = Memory(settings["seat"])
            say("ready reuse")
        else:
            view[word] = rest


if __name__ == "__main__":
    main()
