"""Reads the other racks from the points they passed up, and plays each good move out.

Three steps, for each decision:

1. Imagine the hidden racks and the bag. Only unseen tiles are dealt, and a seat that passed gets
   none that it could have played. A number that would have scored more than a seat took is
   unlikely to be on its rack. That is how this bot finds lines that it alone can finish.
2. In each imagined deal, try each move of a shortlist and let everyone play greedily for a few
   turns; near the end, until the game is over. All moves meet the same deals, and a
   partner's points count as our own.
3. Drop the worse half of the shortlist and repeat, so that the close calls get most of the work.

The work is a count of turns, never a time, so the same seed gives the same moves on any machine.
"""

import math
import random
import sys

WORK = 16_000  # imagined turns per decision; dealing one hidden tile counts as a turn
SHORTLIST = 24
HORIZON = 6  # turns to look ahead, rounded up to whole rounds
DISCOUNT = 0.85  # each turn further ahead is less certain, and counts for this much of the last
ENDGAME = 12  # with no more usable squares than this, look ahead to the end

# The lines of one section, as steps from its top left square. Squares count 0 to 80, row by row.
STRAIGHTS = [(0, 1, 2), (9, 10, 11), (18, 19, 20), (0, 9, 18), (1, 10, 19), (2, 11, 20)]
DIAGONALS = [(0, 10, 20), (2, 10, 18)]
SECTIONS = [0, 3, 6, 27, 30, 33, 54, 57, 60]
SQUARES = [column + row for row in "123456789" for column in "abcdefghi"]
INDEX = {name: square for square, name in enumerate(SQUARES)}
GROUPS = [{s // 9, 9 + s % 9, 18 + s // 27 * 3 + s % 9 // 3} for s in range(81)]
NUMBERS = range(1, 10)

# A set of moves is one long integer, in which bit 10 * square + number stands for a move.
ANY_NUMBER = 0b1111111110
ANY_SQUARE = sum(1 << 10 * square for square in range(81))
PEERS = [sum(1 << 10 * b for b in range(81) if GROUPS[a] & GROUPS[b]) for a in range(81)]
SURVIVORS = [[~(PEERS[s] << n | ANY_NUMBER << 10 * s) for n in range(10)] for s in range(81)]

Move = tuple[int, int]  # square and number
Deal = tuple[list[list[int]], list[int]]  # the racks by seat, and the bag


class Rules:
    """The options of one game."""

    def __init__(self, settings: dict[str, str]) -> None:
        self.rack_size = int(settings.get("rack_size", 5))
        self.penalty = int(settings.get("penalty", 20))
        line_score = settings.get("line_score", "sum")
        # A line is worth `flat` points, plus `per_pip` times the sum of its tiles.
        self.flat, self.per_pip = (0, 1) if line_score == "sum" else (int(line_score), 0)
        diagonals = settings.get("diagonals", "true") == "true"
        # For each square, the other two squares of each line through it.
        self.partners: list[list[tuple[int, int]]] = [[] for _ in range(81)]
        for corner in SECTIONS:
            for shape in STRAIGHTS + DIAGONALS if diagonals else STRAIGHTS:
                a, b, c = (corner + step for step in shape)
                self.partners[a].append((b, c))
                self.partners[b].append((a, c))
                self.partners[c].append((a, b))


class Board:
    """The tiles laid so far. It needs no blockers: they are squares that nothing fits."""

    def __init__(self, rules: Rules, source: "Board | None" = None) -> None:
        self.rules = rules
        self.tiles: list[int] = source.tiles.copy() if source else [0] * 81
        self.allowed: int = source.allowed if source else ANY_SQUARE * ANY_NUMBER
        # The squares that complete lines. A number n there scores base + slope * n.
        self.scoring: dict[int, tuple[int, int]] = source.scoring.copy() if source else {}

    def fits(self, square: int) -> int:
        return self.allowed >> 10 * square & ANY_NUMBER

    def has_room(self, number: int) -> bool:
        return bool(self.allowed >> number & ANY_SQUARE)

    def gain(self, square: int, number: int) -> int:
        base, slope = self.scoring.get(square, (0, 0))
        return base + slope * number

    def place(self, square: int, number: int) -> int:
        """Lay a tile, and return what it scores."""
        tiles, scoring, rules = self.tiles, self.scoring, self.rules
        tiles[square] = number
        self.allowed &= SURVIVORS[square][number]
        for a, b in rules.partners[square]:
            if (not tiles[a]) != (not tiles[b]):
                gap = b if tiles[a] else a
                base, slope = scoring.get(gap, (0, 0))
                base += rules.flat + rules.per_pip * (tiles[a] + tiles[b] + number)
                scoring[gap] = base, slope + rules.per_pip
        base, slope = scoring.pop(square, (0, 0))
        return base + slope * number

    def greedy_move(self, rack: list[int]) -> Move | None:
        held = 0
        for number in rack:
            held |= 1 << number
        allowed, most, best = self.allowed, 0, None
        for square, (base, slope) in self.scoring.items():
            if playable := allowed >> 10 * square & held:
                number = playable.bit_length() - 1
                if base + slope * number > most:
                    most, best = base + slope * number, (square, number)
        if best is None and (legal := allowed & ANY_SQUARE * held):
            return divmod((legal & -legal).bit_length() - 1, 10)
        return best


class Memory:
    """The board, and what the events of one game suggest about every rack."""

    def __init__(self, settings: dict[str, str]) -> None:
        self.seat = int(settings.get("seat", 0))
        self.board = Board(Rules(settings))
        # For each tile on each rack, a weight per number: how well it explains the seat's moves.
        self.beliefs = [
            [[1.0] * 10 for _ in range(self.board.rules.rack_size)]
            for _ in range(int(settings.get("players", 2)))
        ]
        # `sides` is sent only when seats have partners.
        sides = settings.get("sides")
        self.sides = list(map(int, sides.split(",")) if sides else range(len(self.beliefs)))
        self.stuck: list[int] = []  # in the order of their first pass, which is for good
        self.forfeited: set[int] = set()

    def observe(self, who: str, kind: str, details: list[str]) -> None:
        if kind == "play":
            move = parse_move(details[0])
            self.learn(self.beliefs[int(who)], *move)
            self.board.place(*move)
        elif kind == "draw":
            self.beliefs[int(who)].append([1.0] * 10)
        elif kind == "pass" and int(who) not in self.stuck:
            self.stuck.append(int(who))
            unplayable = [float(not self.board.has_room(number)) for number in range(10)]
            self.beliefs[int(who)] = [unplayable] * len(self.beliefs[int(who)])
        elif kind == "forfeit":
            self.forfeited.add(int(who))

    def learn(self, rack: list[list[float]], square: int, played: int) -> None:
        """Cross off the tile that was played, and doubt the numbers that would have done better."""
        rack.remove(max(rack, key=lambda weights: weights[played] / sum(weights[1:])))
        board = self.board
        taken = board.gain(square, played)
        for number in NUMBERS:
            gains = {s: board.gain(s, number) for s in board.scoring if board.fits(s) >> number & 1}
            missed = max([taken, *gains.values()]) - taken
            # Never zero, since a player may have had a reason, or may be playing at random.
            doubt = 0.1 if gains.get(square, 0) > taken else 0.15 + 0.85 * math.exp(-missed / 6)
            for weights in rack:
                weights[number] *= doubt

    def imagine(self, rack: list[int], dice: random.Random) -> Deal:
        """Deal the tiles that we cannot see, the likelier ways more often."""
        seen = self.board.tiles + rack
        unseen = [0] + [9 - seen.count(number) for number in NUMBERS]
        racks = [rack if seat == self.seat else [] for seat in range(len(self.beliefs))]
        # The earlier a seat passed, the fewer tiles suit it, so it must be served first.
        for seat in self.stuck + [seat for seat in range(len(racks)) if seat not in self.stuck]:
            if seat != self.seat:
                for weights in self.beliefs[seat]:
                    odds = [weight * count for weight, count in zip(weights, unseen, strict=True)]
                    [number] = dice.choices(range(10), odds)
                    unseen[number] -= 1
                    racks[seat].append(number)
        bag = [number for number in NUMBERS for _ in range(unseen[number])]
        dice.shuffle(bag)
        return racks, bag


def parse_move(word: str) -> Move:
    return INDEX[word[2:]], int(word[0])


def play_out(start: Board, first: Move, deal: Deal, turns: list[tuple[int, float]]) -> list[float]:
    """Return what each seat gains over `turns`, each a seat and the weight of its points."""
    board = Board(start.rules, start)
    racks, bag = [rack.copy() for rack in deal[0]], deal[1].copy()
    points = [0.0] * len(racks)
    passes = 0
    for turn, (seat, weight) in enumerate(turns):
        rack = racks[seat]
        if move := board.greedy_move(rack) if turn else first:
            passes = 0
            points[seat] += weight * board.place(*move)
            rack.remove(move[1])
            if bag:
                rack.append(bag.pop())
        elif (passes := passes + 1) == len(racks):
            break
    # A number with no room never gets any back, so its penalty is as good as paid.
    for number in NUMBERS:
        if not board.has_room(number):
            for seat, rack in enumerate(racks):
                points[seat] -= board.rules.penalty * rack.count(number)
    return points


def turns_ahead(board: Board, seats: list[int]) -> tuple[list[tuple[int, float]], int]:
    """Return the turns to imagine, ours first, and about how many of them get played."""
    usable = sum(1 for square in range(81) if board.fits(square))
    if usable <= ENDGAME:
        return [(seat, 1.0) for seat in seats] * usable, usable + 2 * len(seats)
    order = seats * math.ceil(HORIZON / len(seats))
    turns = [(seat, DISCOUNT**turn) for turn, seat in enumerate(order)]
    # Nobody gets to answer our last move, so it counts for less.
    return [*turns, (seats[0], 0.6 * DISCOUNT ** len(order))], len(order) + 1


def shortlist(board: Board, legal: list[str], dice: random.Random) -> list[str]:
    """The moves that score most and give least away. Quiet moves should spend low numbers."""

    def promise(word: str) -> float:
        square, number = parse_move(word)
        after = Board(board.rules, board)
        gain = after.place(square, number)
        reply = after.greedy_move(list(NUMBERS))
        risk = after.gain(*reply) if reply else 0
        return (gain or -0.2 * number) - 0.3 * risk + 0.1 * dice.random()

    return sorted(legal, key=promise, reverse=True)[:SHORTLIST]


def choose(view: dict[str, list[str]], memory: Memory, dice: random.Random) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    if len(view["legal"]) == 1:
        return view["legal"][0], "no choice"
    board, players = memory.board, len(memory.beliefs)
    rack = [int(word) for word in view["rack"]]
    seats = [(memory.seat + step) % players for step in range(players)]
    seats = [seat for seat in seats if seat not in memory.forfeited]
    ours = [seat for seat in seats if memory.sides[seat] == memory.sides[memory.seat]]
    theirs = [seat for seat in seats if seat not in ours]
    rival_sides = len({memory.sides[seat] for seat in theirs})
    turns, length = turns_ahead(board, seats)
    hidden = sum(map(len, memory.beliefs)) - len(rack)

    moves = shortlist(board, view["legal"], dice)
    leads = dict.fromkeys(moves, 0.0)
    work_per_round = WORK // math.ceil(math.log2(len(moves)))
    deals = 0
    while len(moves) > 1:
        for _ in range(work_per_round // (len(moves) * length + hidden) + 1):
            deals += 1
            deal = memory.imagine(rack, dice)
            for move in moves:
                points = play_out(board, parse_move(move), deal, turns)
                rivals = sum(points[seat] for seat in theirs) / rival_sides
                leads[move] += sum(points[seat] for seat in ours) - rivals
        moves.sort(key=leads.__getitem__, reverse=True)
        del moves[(len(moves) + 1) // 2 :]
    gain, lead = board.gain(*parse_move(moves[0])), round(leads[moves[0]] / deals)
    return moves[0], f"scores {gain}; {lead:+} on the others over {deals} imagined deals"


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    memory = Memory({})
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
            memory = Memory(settings)
            dice.seed(int(settings["seed"]))
            say("ready reuse")
        else:
            view[word] = rest


if __name__ == "__main__":
    main()
