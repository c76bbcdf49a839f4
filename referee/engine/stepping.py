"""The public way to step a game in Python. docs/reference/python.md describes it."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path

from referee.base.seeds import seed_or_new
from referee.base.text import plural, quote
from referee.engine.game_process import find_game, in_game_process
from referee.engine.logs.model import Log, Result, Turn
from referee.engine.logs.read import load_log
from referee.engine.position import Position
from referee.engine.position_copy import PositionCopy, game_points, redeal
from referee.engine.replay import game_of, start_position, walk
from referee.errors import InputError
from referee.games import Dice, Game, IllegalMove, ImpossibleDeal
from referee.games.catalog import check_player_count, game_in, who_may_play
from referee.games.interface import Deal, plain_picture
from referee.games.options import Options, settle_options
from referee.games.outside import require_listed_moves
from referee.games.sides import table_sizes

# A name, a file, or a game that the caller has loaded, which then runs in the caller's process.
AnyGame = str | Path | Game | type[Game]


class Table:
    """A game in progress, which the caller plays one move at a time.

    When moves are simultaneous, the seats still take turns, and the moves are held back until all
    have been given.
    """

    def __init__(self, position: Position) -> None:
        self._position = position
        self._state = position.state

    def __repr__(self) -> str:
        now = "over" if self.seat is None else f"seat {self.seat} to move"
        return f"<Table of {self._position.game.name}, {now}>"

    @property
    def seat(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self._state.seat

    @property
    def seats(self) -> int:
        """How many seats there are."""
        return self._state.players

    def legal(self) -> list[str]:
        """Return the moves of the seat to move. There are none once the game is over."""
        return [] if self._state.seat is None else list(self._state.legal())

    def play(self, move: str) -> str:
        """Make a move, and return it as `legal` spells it. An illegal one changes nothing."""
        if self._state.seat is None:
            raise IllegalMove("the game is over")
        if not isinstance(move, str):
            raise IllegalMove(f"a move is text, not the {type(move).__name__} {quote(move)}")
        return self._position.play(move)

    def copy(self) -> "Table":
        """Return a copy, with the same hidden tiles and the same chance to come."""
        return Table(PositionCopy(self._position))

    def __deepcopy__(self, memo: object = None) -> "Table":
        return self.copy()

    __copy__ = __deepcopy__

    def redeal(self, seed: str | int | None = None) -> "Table":
        """Return a copy in which all that the seat to move cannot see has been dealt again."""
        if self._state.seat is None:
            raise InputError("the game is over, so no seat has a view to redeal from")
        if twin := redeal(self._position, Dice(seed_or_new(seed))):
            return Table(twin)
        raise InputError(f"{self._position.game.name} cannot deal again what a seat does not see")

    def view(self, seat: int) -> str:
        """Return the lines that tell a bot in this seat about the position."""
        return self._state.view(self._checked(seat))

    def events(self, seat: int) -> list[str]:
        """Return every event so far as this seat was told it, such as `1 play 3-5L`."""
        self._checked(seat)
        return [
            f"{actor} {words} {secret}" if secret and actor == seat else f"{actor} {words}"
            for actor, words, secret in self._state.events
        ]

    def picture(self, seat: int | None = None) -> str:
        """Return the position drawn in text, as a seat sees it or else whole."""
        return plain_picture(self._state.picture(None if seat is None else self._checked(seat)))

    @property
    def result(self) -> Result | None:
        """The `ranks`, `scores` and `reason` of a game that is over, or else None."""
        return self._position.result() if self._state.seat is None else None

    @property
    def points(self) -> list[float] | None:
        """Each seat's game points once the game is over, from 0 for last place to 1 for first."""
        return (result := self.result) and game_points(self._position, result)

    def _checked(self, seat: int) -> int:
        if seat not in range(self.seats):
            raise InputError(f"this game has seats 0 to {self.seats - 1}, and no seat {seat!r}")
        return seat


def load_rules(game: AnyGame) -> Game:
    """Return the game that a caller named or gave."""
    return find_game(game) if isinstance(game, str | Path) else game_in(game, repr(game))


def settle_table(
    game: Game, players: int | None, options: Mapping[str, object] | None
) -> tuple[int, Options]:
    """Return the number of players, by default the fewest, and the game's options in full."""
    require_listed_moves(game, "stepping a game")
    settled = settle_options(game.options, options or {})
    if players is None and (players := min(table_sizes(game, settled), default=None)) is None:
        raise InputError(who_may_play(game, settled))
    check_player_count(game, players, settled)
    return players, settled


def start_table(
    game: Game,
    players: int | None,
    options: Mapping[str, object] | None,
    seed: str | int | None,
    deal: Deal | None,
) -> Table:
    """Start a game from a deal, or from the deal that `referee play` makes of the same seed."""
    players, settled = settle_table(game, players, options)
    if deal is None:
        deal = game.deal(Dice(seed_or_new(seed)), players, settled)
    elif seed is not None:
        raise InputError("a seed decides the deal; give only one of the two")
    else:
        try:
            deal = game.check_deal(deepcopy(deal), players, settled)
        except ImpossibleDeal as error:
            raise InputError(f"impossible deal: {error}") from None
    return Table(Position(game, deal, players, settled))


def table_at(log: Log | str | Path, turn: int, given: Game | None) -> Table:
    """Return a logged game as it stood before a turn. One past its last turn is its end."""
    file = "the log" if isinstance(log, Log) else str(log)
    log = log if isinstance(log, Log) else load_log(log)
    game = game_of(log, file, given)
    turns = turns_before(log, game, file, turn, last=len(log.turns) + 1)
    position = start_position(log, game, file)
    if unstarted := {each.seat: each.forfeit or "" for each in turns if each.at}:
        position.forfeit(unstarted)
    for each in turns[len(unstarted) :]:
        if each.move is None:
            position.forfeit_turn(each.forfeit or "")
        else:
            position.play(each.move)
            if position.adjudicator:
                position.adjudicate(each.seat, each.stats)
    return Table(position)


@in_game_process
def turns_before(log: Log, game: Game, file: str, turn: int, last: int) -> list[Turn]:
    """Return the turns before a turn, as the rules spell them, having judged the whole log."""
    require_listed_moves(game, "starting from a turn")
    if not 1 <= turn <= last:
        raise InputError(f"there is no turn {turn}: {file} has {plural(len(log.turns), 'turn')}")
    return [each for step in walk(log, game, file) for each in step.turns][: turn - 1]
