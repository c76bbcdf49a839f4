"""Fives: add a card to the pile, and score it if the pile then comes to a multiple of five."""

from referee.games import Game, IllegalMove, ImpossibleDeal, Option, State, highlight

CARDS = [card for card in range(1, 10) for _ in range(4)]


class Fives(Game):
    name = "fives"
    description = "Bring the pile to a multiple of five"
    rules = 1
    players = (2, 3, 4)
    options = (Option("hand_size", 3, "cards in a full hand", numbers=range(1, 10)),)
    public_scores = True

    def deal(self, dice, players, options):
        return {"deck": dice.shuffled(CARDS)}

    def check_deal(self, deal, players, options):
        deal = super().check_deal(deal, players, options)
        if sorted(map(repr, deal["deck"])) != sorted(map(repr, CARDS)):
            raise ImpossibleDeal("the deck should hold four of each card from 1 to 9", "deck")
        return deal

    def start(self, deal, players, options):
        return FivesState(list(deal["deck"]), players, options["hand_size"])


class FivesState(State):
    def __init__(self, deck, players, hand_size):
        super().__init__(players)
        self.hands = [[deck.pop(0) for _ in range(hand_size)] for _ in range(players)]
        self.deck, self.pile, self.points = deck, 0, [0] * players

    def legal(self):
        return [str(card) for card in sorted(set(self.hands[self.seat]))]

    def play(self, move):
        if move not in self.legal():
            raise IllegalMove("a move is a card in your hand, such as 7")
        seat, card = self.seat, int(move)
        self.hands[seat].remove(card)
        self.pile += card
        if self.pile % 5 == 0:
            self.points[seat] += card
        self.tell(seat, f"play {card}")
        if self.deck:
            self.hands[seat].append(self.deck.pop(0))
            self.tell(seat, "draw", secret=str(self.hands[seat][-1]))
        self.skip()
        return move

    def skip(self):
        for step in range(1, self.players + 1):
            seat = (self.seat + step) % self.players
            if self.hands[seat] and seat not in self.forfeited:
                self.seat = seat
                return
        self.finish("finished")

    def scores(self):
        return list(self.points)

    def view(self, seat):
        hand = sorted(self.hands[seat])
        return f"hand {words(hand)}\npile {self.pile}\npoints {words(self.points)}"

    def picture(self, seat):
        rows = [f"pile {highlight(str(self.pile))}, with {len(self.deck)} cards to draw"]
        for owner, hand in enumerate(self.hands):
            cards = sorted(hand) if seat in (None, owner) else "?" * len(hand)
            rows.append(f"seat {owner} {self.points[owner]:>3} points  {words(cards)}")
        return "\n".join(rows)


def words(items):
    return " ".join(map(str, items))
