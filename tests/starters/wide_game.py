"""A plug-in game that is hard on starters: the longest lines allowed, and awkward characters."""

from referee.games import Game, IllegalMove, Option, State

LONGEST_LINE = 64 * 1024
# With `legal `, these fill the longest line exactly.
MOVES = [f"m{number:05}" for number in range(9360)] + ["last-of-it"]


class Wide(Game):
    name = "wide"
    description = 'Ends comments */ """ and \\u000a escapes lines \\'
    options = (Option("motto", "a=é"),)

    def deal(self, dice, players, options):
        return {}

    def start(self, deal, players, options):
        return WideState(players)


class WideState(State):
    played = 0

    def legal(self):
        return MOVES

    def play(self, move):
        if move not in MOVES:
            raise IllegalMove("not listed")
        self.tell(self.seat, "play one")
        self.played += 1
        self.finish("done") if self.played == 4 else self.skip()
        return move

    def view(self, seat):
        row = " x" * (LONGEST_LINE // 2 - 2)
        return f"unit a\nodd é\\u */ ??/ \\\nunit b c\nnothing\nunit d\nrow{row}"

    def scores(self):
        return [0] * self.players

    def picture(self, seat):
        return ""
