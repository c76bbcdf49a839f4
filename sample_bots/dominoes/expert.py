"""Guesses the hidden tiles many times over, and plays every move out to the end.

Three steps, for each decision:

1. Imagine hands for the opponent that agree with every draw and pass. Prefer those that explain
   its plays: a tile was more likely laid from a hand that had little else to lay.
2. In each imagined deal, try each move and finish the game with a quick rule of thumb for both
   players. All moves meet the same deals, so luck cancels out between them.
3. Play the move that won most often.

The work is a count of games, never a time, so the same seed gives the same moves on any machine.
For speed a tile is one bit of an integer, and a set of tiles is those bits together.
"""

import random
import sys

PLAYOUTS = 3000  # per decision, shared among the moves
PRIOR = 0.008  # the share of wins that one point of `appeal` is worth; it settles close calls

FACES = {1 << i: face for i, face in enumerate((a, b) for b in range(7) for a in range(b + 1))}
TILE = {f"{a}-{b}": tile for tile, face in FACES.items() for a, b in (face, face[::-1])}
PIPS = {tile: a + b for tile, (a, b) in FACES.items()}
EVERY_TILE = sum(FACES)
DOUBLES = sum(tile for tile, (a, b) in FACES.items() if a == b)
SHOWING = [sum(tile for tile, face in FACES.items() if number in face) for number in range(7)]
FITTING = [[left | right for right in SHOWING] for left in SHOWING]
BURDEN = {tile: 0.1 * PIPS[tile] + (4 if tile & DOUBLES else 0) for tile in FACES}

Move = tuple[int, int, int]  # the tile, and the left and right ends that it leaves


def split(tiles: int) -> list[int]:
    return [tile for tile in FACES if tile & tiles]


def parse_move(word: str, left: int, right: int) -> Move:
    tile = TILE[word[:3]]
    return (tile, PIPS[tile] - left, right) if word[3] == "L" else (tile, left, PIPS[tile] - right)


class Memory:
    """What the events of one game have shown about the opponent's hand."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.left = self.right = 0
        # For each of the opponent's tiles, oldest first: what it might be, and how many plays
        # the opponent had made when it arrived.
        self.hidden = [(EVERY_TILE, 0)] * 7
        # For each of those plays: the tiles that fitted, and those now known to have been held.
        self.plays: list[tuple[int, int]] = []

    def observe(self, seat: str, kind: str, details: list[str]) -> None:
        theirs = seat != self.seat
        fitting = FITTING[self.left][self.right]
        if kind == "open":
            self.left, self.right = FACES[TILE[details[0]]]
            if theirs:
                self.hidden.pop()
        elif kind == "play":
            tile, self.left, self.right = parse_move(details[0], self.left, self.right)
            if theirs:
                self.plays.append((fitting, 0))
                self.reveal(tile)
        elif kind in ("draw", "pass") and theirs:
            self.hidden = [(maybe & ~fitting, since) for maybe, since in self.hidden]
            if kind == "draw":
                self.hidden.append((EVERY_TILE, len(self.plays)))

    def reveal(self, tile: int) -> None:
        # Crossing off the oldest that it could have been rules out no possible hand.
        oldest = next(i for i, (maybe, _) in enumerate(self.hidden) if maybe & tile)
        _, since = self.hidden.pop(oldest)
        self.plays[since:] = [(fitting, held | tile) for fitting, held in self.plays[since:]]

    def imagine(self, unseen: int, count: int, dice: random.Random) -> list[int]:
        """Return hands that the opponent might hold, the likelier ones more often."""
        # Each tile's candidates include those of every older one, so this order never jams.
        candidates = [(split(maybe & unseen), since) for maybe, since in self.hidden]
        hands, weights = [], []
        for _ in range(count):
            hand = 0
            arrivals = [0] * (len(self.plays) + 1)
            for tiles, since in candidates:
                tile = dice.choice(tiles)
                while tile & hand:
                    tile = dice.choice(tiles)
                hand |= tile
                arrivals[since] |= tile
            hands.append(hand)
            weights.append(self.plausibility(arrivals))
        return dice.choices(hands, weights, k=count)

    def plausibility(self, arrivals: list[int]) -> float:
        """How well a hand explains the plays, given which of its tiles arrived before each."""
        weight, kept = 1.0, 0
        for (fitting, held), arrived in zip(self.plays, arrivals, strict=False):
            kept |= arrived
            choices = (held | kept) & fitting
            # Few players pass over a double, so one counts as three choices.
            weight /= (choices.bit_count() + 2 * (choices & DOUBLES).bit_count()) ** 1.3
        return weight


def appeal(move: Move, hand: int, unseen: int) -> float:
    """The rule of thumb: shed awkward tiles, and leave ends that suit us and not the opponent."""
    tile, left, right = move
    fitting = FITTING[left][right]
    ours = ((hand ^ tile) & fitting).bit_count()
    return BURDEN[tile] + (1.5 + 0.5 * ours if ours else 0) - (unseen & fitting).bit_count()


def quick_move(hand: int, unseen: int, left: int, right: int) -> Move:
    moves = []
    playable = hand & FITTING[left][right]
    while playable:
        tile = playable & -playable
        playable ^= tile
        if tile & SHOWING[left]:
            moves.append((tile, PIPS[tile] - left, right))
        if tile & SHOWING[right] and left != right:
            moves.append((tile, left, PIPS[tile] - right))
    best = moves.pop()
    if moves:
        most = appeal(best, hand, unseen)
        for move in moves:
            if (value := appeal(move, hand, unseen)) > most:
                best, most = move, value
    return best


def play_out(move: Move, ours: int, theirs: int, boneyard: list[int]) -> float:
    """Make our move and finish the game: 1 for a win, a half for a draw, 0 for a loss."""
    tile, left, right = move
    mover, waiter = ours ^ tile, theirs
    buried, undrawn = sum(boneyard), len(boneyard)
    our_turn = True
    while mover:
        mover, waiter, our_turn = waiter, mover, not our_turn
        fitting = FITTING[left][right]
        if mover & fitting:
            tile, left, right = quick_move(mover, waiter | buried, left, right)
            mover ^= tile
        elif undrawn:
            undrawn -= 1
            mover |= boneyard[undrawn]
            buried ^= boneyard[undrawn]
        elif not waiter & fitting:
            lead = sum(PIPS[t] for t in split(waiter)) - sum(PIPS[t] for t in split(mover))
            return 0.5 if lead == 0 else float((lead > 0) == our_turn)
    return float(our_turn)


def choose(view: dict[str, list[str]], memory: Memory, dice: random.Random) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    # Moves that differ only in which way round they leave the ends are one choice.
    distinct: dict[Move, str] = {}
    for word in view["legal"]:
        tile, left, right = parse_move(word, memory.left, memory.right)
        distinct.setdefault((tile, min(left, right), max(left, right)), word)
    if len(distinct) == 1:
        return view["legal"][0], "no choice"

    hand = sum(TILE[word] for word in view["hand"])
    unseen = EVERY_TILE - hand - sum(TILE[word] for word in view["line"])
    unseen_tiles = split(unseen)
    deals = PLAYOUTS // len(distinct)
    wins = dict.fromkeys(distinct, 0.0)
    for theirs in memory.imagine(unseen, deals, dice):
        boneyard = [tile for tile in unseen_tiles if not tile & theirs]
        dice.shuffle(boneyard)
        for move in wins:
            wins[move] += play_out(move, hand, theirs, boneyard)
    best = max(wins, key=lambda move: wins[move] / deals + PRIOR * appeal(move, hand, unseen))
    return distinct[best], f"wins {wins[best] / deals:.0%} of {deals} imagined deals"


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    memory = Memory("0")
    dice = random.Random(0)
    view: dict[str, list[str]] = {}
    for line in sys.stdin:
        word, *rest = line.split() or [""]
        if word == "event" and len(rest) >= 2:
            memory.observe(rest[0], rest[1], rest[2:])
        elif word == "go":
            move, note = choose(view, memory, dice)
            say(f"note {note}\nmove {move}")
        elif word == "start":
            settings = dict(pair.split("=", 1) for pair in rest if "=" in pair)
            memory = Memory(settings["seat"])
            dice.seed(int(settings["seed"]))
            say("ready reuse")
        else:
            view[word] = rest


if __name__ == "__main__":
    main()
