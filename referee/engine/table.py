"""A game's rules together with the rules of forfeit, which are the same for every game."""

from referee.base.seeds import bot_seed
from referee.errors import RunError
from referee.games import Deal, Game, Options
from referee.games.options import spelled
from referee.logs.model import Result

PROTOCOL = 1
# A game may not use these as the key of a view line or the name of an option.
WIRE_WORDS = ("start", "ready", "event", "legal", "go", "move", "note", "end")
START_KEYS = ("protocol", "game", "seat", "players", "seed")


class Table:
    """The position, who has forfeited, and the text that each seat is sent."""

    def __init__(self, game: Game, deal: Deal, players: int, options: Options) -> None:
        self.game = game
        self.options = options
        self.state = game.start(deal, players, options)
        self._forfeit_order: dict[int, int] = {}
        self._events_sent = [0] * players

    def play(self, move: str) -> str:
        move = self.state.play(move)
        if self._forfeit_order:
            self._skip_forfeited()
        return move

    def forfeit(self, seats: dict[int, str]) -> None:
        """Take seats out, each for its kind of fault. Those taken out together share a rank."""
        state, order = self.state, len(self._forfeit_order)
        if state.seat in seats:
            self._check_answerable(state.seat)
        for seat, kind in seats.items():
            self._forfeit_order[seat] = order
            state.forfeited.add(seat)
            state.tell(seat, f"forfeit {kind}")
        if state.players - len(state.forfeited) < 2:
            state.finish("forfeit")
        self._skip_forfeited()

    def _check_answerable(self, seat: int) -> None:
        """A game that garbles the wire makes sound bots fail, and that must be nobody's loss."""
        lines = self.state.view(seat).split("\n")
        taken = [key for line in lines for key in line.split()[:1] if key in WIRE_WORDS]
        if taken:
            problem = f"starts a line of its view with the wire's own word `{taken[0]}`"
        elif self.state.legal_line().split() != list(self.state.legal()):
            problem = "lists a move that is not one word"
        else:
            return
        raise RunError(f"the game {self.game.name} {problem}; run `referee check-game` on it")

    def _skip_forfeited(self) -> None:
        while self.state.seat in self._forfeit_order:
            self.state.skip()

    def result(self) -> Result:
        state, order = self.state, self._forfeit_order
        merits = state.standing()
        if order:
            merits = [
                (False, order[seat]) if seat in order else (True, merit)
                for seat, merit in enumerate(merits)
            ]
        best_first = sorted(merits, reverse=True)
        ranks = [best_first.index(merit) + 1 for merit in merits]
        return Result(ranks, list(state.scores()), state.reason)

    def start_text(self, seat: int, seed: str) -> str:
        text = (
            f"start protocol={PROTOCOL} game={self.game.name} seat={seat}"
            f" players={self.state.players} seed={bot_seed(seed, seat)}"
        )
        for name, value in self.options.items():
            text += f" {name}={spelled(value)}"
        return text + "\n"

    def turn_text(self, seat: int, go: str) -> str:
        state = self.state
        return f"{self._news(seat)}{state.view(seat)}\nlegal {state.legal_line()}\n{go}"

    def end_text(self, seat: int, result: Result) -> str:
        ranks, scores = ",".join(map(str, result.ranks)), ",".join(map(str, result.scores))
        return f"{self._news(seat)}end ranks={ranks} scores={scores} reason={result.reason}\n"

    def _news(self, seat: int) -> str:
        events, text = self.state.events, ""
        for actor, words, secret in events[self._events_sent[seat] :]:
            if secret and actor == seat:
                text += f"event {actor} {words} {secret}\n"
            else:
                text += f"event {actor} {words}\n"
        self._events_sent[seat] = len(events)
        return text
