"""Both games stated again as plainly as possible, sharing nothing with referee's fast rules."""


class NaiveDominoes:
    def __init__(self, deal):
        self.hands = [[self.tile(name) for name in hand] for hand in deal["hands"]]
        self.boneyard = [self.tile(name) for name in deal["boneyard"]]
        self.line = [self.tile(deal["opening"])]
        self.hands[deal["first"]].remove(self.line[0])
        self.events = [f"{deal['first']} open {deal['opening']}"]
        self.seat = deal["first"]
        self.next_turn()

    @staticmethod
    def tile(name):
        return int(name[0]), int(name[2])

    @staticmethod
    def names(tiles):
        return " ".join(f"{a}-{b}" for a, b in tiles)

    def legal(self, seat):
        ends = {"L": self.line[0][0], "R": self.line[-1][1]}
        hand = sorted(self.hands[seat])
        return [f"{a}-{b}{side}" for a, b in hand for side in "LR" if ends[side] in (a, b)]

    def play(self, move):
        a, b = self.tile(move)
        self.hands[self.seat].remove((a, b))
        if move[3] == "L":
            self.line.insert(0, (a, b) if b == self.line[0][0] else (b, a))
        else:
            self.line.append((a, b) if a == self.line[-1][1] else (b, a))
        self.events.append(f"{self.seat} play {move}")
        self.next_turn()

    def next_turn(self):
        while all(self.hands) and (self.boneyard or self.legal(0) or self.legal(1)):
            self.seat = 1 - self.seat
            if self.legal(self.seat):
                return
            if self.boneyard:
                self.hands[self.seat].append(self.boneyard[0])
                self.events.append(f"{self.seat} draw {self.names([self.boneyard.pop(0)])}")
            else:
                self.events.append(f"{self.seat} pass")
        self.seat = None

    def view(self, seat):
        return [
            f"hand {self.names(sorted(self.hands[seat]))}",
            f"line {self.names(self.line)}",
            f"ends {self.line[0][0]} {self.line[-1][1]}",
            f"counts {len(self.hands[0])} {len(self.hands[1])}",
            f"boneyard {len(self.boneyard)}",
        ]

    def result(self):
        pips = [sum(a + b for a, b in hand) for hand in self.hands]
        scores = [-count for count in pips]
        if all(self.hands):
            return [1 + (pips[seat] > pips[1 - seat]) for seat in (0, 1)], scores, "blocked"
        return [2 if hand else 1 for hand in self.hands], scores, "out"


SQUARES = [(row, column) for row in range(9) for column in range(9)]


def name_of(square):
    return "abcdefghi"[square[1]] + str(square[0] + 1)


def section(square):
    return square[0] // 3, square[1] // 3


PEERS = {
    a: [b for b in SQUARES if a[0] == b[0] or a[1] == b[1] or section(a) == section(b)]
    for a in SQUARES
}


class NaiveDendoku:
    def __init__(self, deal, players, rack_size, penalty, diagonals, line_score):
        self.penalty, self.diagonals, self.line_score = penalty, diagonals, line_score
        self.seats, self.seat = list(range(players)), deal["first"]
        self.bag, self.racks = list(deal["bag"]), {}
        for seat in self.seats[self.seat :] + self.seats[: self.seat]:
            self.racks[seat] = [self.bag.pop(0) for _ in range(rack_size)]
        self.board, self.points, self.events, self.gone = {}, [0] * players, [], []
        self.fits = self.what_fits()

    def what_fits(self):
        return {
            square: set(range(1, 10)) - {self.board.get(peer) for peer in PEERS[square]}
            for square in SQUARES
            if square not in self.board
        }

    def legal(self, seat):
        numbers = sorted(set(self.racks[seat]))
        return [f"{n}@{name_of(at)}" for n in numbers for at in self.fits if n in self.fits[at]]

    def lines(self, square):
        for down, across in [(0, 1), (1, 0), *([(1, 1), (1, -1)] if self.diagonals else [])]:
            ray = [(square[0] + down * step, square[1] + across * step) for step in range(-2, 3)]
            line = [other for other in ray if section(other) == section(square)]
            if len(line) == 3:
                yield [self.board.get(other, ".") for other in line]

    def play(self, move):
        seat, number = self.seat, int(move[0])
        square = int(move[3]) - 1, "abcdefghi".index(move[2])
        self.racks[seat].remove(number)
        self.board[square] = number
        full = [line for line in self.lines(square) if "." not in line and "#" not in line]
        gain = sum(sum(line) if self.line_score == "sum" else self.line_score for line in full)
        self.points[seat] += gain
        self.events.append(f"{seat} play {move} {gain}")
        self.fits = self.what_fits()
        for empty, numbers in self.fits.items():
            if not numbers:
                self.board[empty] = "#"
                self.events.append(f"{seat} block {name_of(empty)}")
        if self.bag:
            self.racks[seat].append(self.bag[0])
            self.events.append(f"{seat} draw {self.bag.pop(0)}")
        self.next_turn()

    def forfeit(self, kind):
        self.gone.append(self.seat)
        self.events.append(f"{self.seat} forfeit {kind}")
        self.next_turn()

    def next_turn(self):
        playing = [seat for seat in self.seats if seat not in self.gone]
        if len(playing) < 2 or not any(self.legal(seat) for seat in playing):
            self.seat = None
        while self.seat is not None:
            self.seat = (self.seat + 1) % len(self.seats)
            if self.seat in playing:
                if self.legal(self.seat):
                    return
                self.events.append(f"{self.seat} pass")

    def view(self, seat):
        rows = ["".join(str(self.board.get((r, c), ".")) for c in range(9)) for r in range(9)]
        lines = {
            "rack": sorted(self.racks[seat]),
            "board": rows,
            "points": self.points,
            "counts": [len(self.racks[other]) for other in self.seats],
            "bag": [len(self.bag)],
        }
        return [f"{key} {' '.join(map(str, words))}" for key, words in lines.items()]

    def result(self):
        scores = [self.points[s] - self.penalty * len(self.racks[s]) for s in self.seats]

        def beats(a, b):
            if a in self.gone or b in self.gone:
                return b in self.gone and (
                    a not in self.gone or self.gone.index(a) > self.gone.index(b)
                )
            if scores[a] != scores[b]:
                return scores[a] > scores[b]
            return len(self.racks[a]) < len(self.racks[b])

        ranks = [1 + sum(beats(other, seat) for other in self.seats) for seat in self.seats]
        return ranks, scores, "forfeit" if len(self.seats) - len(self.gone) < 2 else "finished"
