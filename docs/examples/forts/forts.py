"""Forts: all send their troops at once, and whoever sends most to a fort takes its gold."""

from referee.games import Game, IllegalMove, Option, SimultaneousState


class Forts(Game):
    name = "forts"
    description = "Split six troops between three forts"
    players = (2, 3, 4)
    options = (Option("rounds", 5, "ticks in a game", numbers=range(1, 21)),)
    legal_is_examples = True

    def deal(self, dice, players, options):
        return {"gold": [[1 + dice.below(9) for _ in "abc"] for _ in range(options["rounds"])]}

    def start(self, deal, players, options):
        return FortsState(list(deal["gold"]), players)


class FortsState(SimultaneousState):
    def __init__(self, gold, players):
        super().__init__(players)
        self.gold, self.points = gold, [0] * players

    def legal(self):
        return ["a2,b2,c2", "a6", "b6", "c6", "a3,b3", "a3,c3", "b3,c3"]

    def check_move(self, move):
        return ",".join(f"{fort}{count}" for fort, count in sorted(troops(move).items()))

    def play_tick(self, moves):
        sent = {seat: troops(move) for seat, move in moves.items()}
        for seat, move in moves.items():
            self.tell(seat, f"play {move}")
        for fort, gold in zip("abc", self.gold.pop(0), strict=True):
            there = {seat: orders[fort] for seat, orders in sent.items() if fort in orders}
            winners = [seat for seat in there if there[seat] == max(there.values())]
            for seat in winners:
                self.points[seat] += gold / len(winners)
        if not self.gold:
            self.finish("finished")

    def scores(self):
        return list(self.points)

    def view(self, seat):
        forts = [f"fort {fort} {gold}" for fort, gold in zip("abc", self.gold[0], strict=True)]
        return "\n".join([*forts, f"rounds {len(self.gold)}"])

    def picture(self, seat):
        rows = [f"seat {owner} has {points:g} gold" for owner, points in enumerate(self.points)]
        return "\n".join([self.view(seat), *rows] if self.gold else rows)


def troops(move):
    """Orders are separated by spaces or commas, as in `a4 c2` or `a4,c2`."""
    sent = {}
    for order in move.replace(",", " ").split():
        fort, count = order[0], order[1:]
        if fort not in "abc" or fort in sent or count not in list("123456"):
            raise IllegalMove("an order is a fort, named once, and 1 to 6 troops, such as a4")
        sent[fort] = int(count)
    if sum(sent.values()) != 6:
        raise IllegalMove("send six troops in all")
    return sent
