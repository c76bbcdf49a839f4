"""A game with sides and ticks: all bid at once, and a side scores the sum of its bids."""

from referee.games import Option, SimultaneousState, TeamGame


class Bids(TeamGame):
    name = "bids"
    players = (2, 3, 4)
    options = (Option("ticks", 2, "ticks in a game", numbers=range(1, 4)),)

    def sides(self, players, options):
        return {2: [0, 1, 1, 0], 3: [0, 1, 2, 1, 1], 4: [0, 1, 2, 3]}[players]

    def deal(self, dice, players, options):
        return {"secrets": [dice.below(10**9) for _ in self.sides(players, options)]}

    def start(self, deal, players, options):
        return BidsState(self.sides(players, options), deal["secrets"], options["ticks"])


class BidsState(SimultaneousState):
    def __init__(self, sides, secrets, ticks):
        super().__init__(len(sides))
        self.sides, self.secrets, self.ticks = sides, secrets, ticks
        self.points = dict.fromkeys(sides, 0)

    def legal(self):
        return ["1", "2", "3"]

    def play_tick(self, moves):
        for seat, move in moves.items():
            self.points[self.sides[seat]] += int(move)
            self.tell(seat, f"play {move}")
        self.ticks -= 1
        if not self.ticks:
            self.finish("finished")

    def scores(self):
        return [self.points[side] for side in self.sides]

    def view(self, seat):
        return f"secret {self.secrets[seat]}"

    def picture(self, seat):
        return f"{self.ticks} to go"
