"""Each seat names a number, and the nearest to a hidden mark from 60 to 80 wins."""

from referee.games import Game, IllegalMove, State


class Darts(Game):
    name = "darts"
    description = "Come nearest the mark"
    rules = 1
    players = (2, 3, 4)

    def deal(self, dice, players, options):
        return {"mark": 60 + dice.below(21)}

    def start(self, deal, players, options):
        return DartsState(players, deal["mark"])


class DartsState(State):
    def __init__(self, players, mark):
        super().__init__(players)
        self.mark, self.misses = mark, [100] * players

    def legal(self):
        return [str(number) for number in range(101)]

    def play(self, move):
        if move not in self.legal():
            raise IllegalMove("a move is a number from 0 to 100")
        self.misses[self.seat] = abs(int(move) - self.mark)
        self.skip()
        return move

    def skip(self):
        if self.seat + 1 == self.players:
            self.finish("thrown")
        else:
            self.seat += 1

    def scores(self):
        return [-miss for miss in self.misses]

    def view(self, seat):
        return "board"

    def picture(self, seat):
        return "board"
