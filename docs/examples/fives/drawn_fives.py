"""Fives, with a drawing for its replays."""

from fives import Fives, FivesState

from referee.games import Scene


class DrawnFives(Fives):
    drawing = "draw.js"

    def start(self, deal, players, options):
        return DrawnState(list(deal["deck"]), players, options["hand_size"])


class DrawnState(FivesState):
    def scene(self):
        return Scene(
            table={"pile": self.pile, "counts": [len(hand) for hand in self.hands]},
            seats=[sorted(hand) for hand in self.hands],
            hidden=self.deck[:1],
        )
