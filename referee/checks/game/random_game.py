"""The seeded random games that the checks play. Each is a sample of the game under check."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from referee.base.seeds import derive
from referee.base.text import pick, quote
from referee.engine.logs.model import RESIGN, Turn
from referee.engine.loop import LONGEST_GAME
from referee.engine.position import Position
from referee.errors import InputError
from referee.games import Dice, Game, IllegalMove, Option
from referee.games.interface import Deal
from referee.games.options import Options, Value, format_value, settle_options
from referee.games.sides import sides_of


class Broken(Exception):
    """What a game did wrong, worded for its author."""


@dataclass
class RandomGame:
    """A game that can be played again and again: its seed decides the deal and every move."""

    game: Game
    seed: str
    players: int  # sides
    options: Options
    turn: int = 0  # the turn that it last came to, for messages
    has_ticks: bool = False  # known once it has been started

    def __str__(self) -> str:
        options = "".join(f", {name}={format_value(value)}" for name, value in self.options.items())
        when = f", turn {self.turn:,}" if self.turn else ""
        return f"seed {quote(self.seed)}, {self.players} players{options}{when}"

    @cached_property
    def seats(self) -> int:
        """How many seats it has, which is more than `players` if there are partners."""
        return len(sides_of(self.game, self.players, self.options))

    def deal(self) -> Deal:
        """Deal it afresh."""
        self.turn = 0
        return self.game.deal(Dice(self.seed), self.players, self.options)

    def position(self) -> Position:
        """Start it afresh, from a copy of the deal."""
        position = Position(self.game, deepcopy(self.deal()), self.players, self.options)
        self.has_ticks = bool(position.tick)
        return position

    def position_after(self, turns: list[Turn]) -> Position:
        """Start it afresh, and take these turns."""
        position = self.position()
        for turn in turns:
            self.take(position, turn)
        self.turn += 1
        return position

    def take(self, position: Position, turn: Turn) -> None:
        """Make a turn's move or forfeit in a position."""
        self.turn += 1
        if turn.move is None:
            position.forfeit_turn(turn.forfeit or "")
        else:
            play_listed(position, turn.move)

    def positions(
        self, position: Position, turns: list[Turn], forfeit_odds: int = 0
    ) -> Iterator[int]:
        """Play on at random, adding to `turns`, and yield the seat to move before each turn."""
        dice = Dice(derive(self.seed, "moves"))
        while True:
            self.turn = len(turns) + 1
            if (seat := position.state.seat) is None:
                self.turn -= 1
                return
            if len(turns) == LONGEST_GAME:
                raise Broken(f"the game did not end within {LONGEST_GAME:,} turns")
            if type(seat) is not int or not 0 <= seat < self.seats:
                raise Broken(f"`seat` is {seat!r}; it should be a seat, or None at the end")
            legal = legal_moves(position)
            yield seat
            if forfeit_odds and dice.below(forfeit_odds) == 0:
                turn = Turn(seat, forfeit="timeout")
            else:
                turn = Turn(seat, dice.choice(legal))
            self.turn = len(turns)
            self.take(position, turn)
            turns.append(turn)

    def play_out(self) -> tuple[Position, list[Turn]]:
        """Play it to the end, and return the last position and the turns."""
        position = self.position()
        turns: list[Turn] = []
        for _ in self.positions(position, turns):
            pass
        return position, turns


def legal_moves(position: Position) -> list[str]:
    """Return the moves of the seat to move, having checked that there is a list of them."""
    legal = position.state.legal()
    if not isinstance(legal, list | tuple) or not all(isinstance(move, str) for move in legal):
        raise Broken(f"`legal` should return a list of strings, not {quote(repr(legal))}")
    if not legal:
        raise Broken(
            f"seat {position.state.seat} has the turn and no legal move;"
            " `play` and `skip` must go on to a seat that has one, or call `finish`"
        )
    return list(legal)


def move_rule(position: Position) -> str:
    """Name the method that accepts or refuses a move, as the game's author knows it."""
    return "`check_move`" if position.tick else "`play`"


def play_listed(position: Position, move: str) -> None:
    """Play a move that `legal` lists, and check that it is accepted as it is spelled."""
    seat, rule = position.state.seat, move_rule(position)
    try:
        made = position.play(move)
    except IllegalMove as error:
        raise Broken(f"`legal` lists {quote(move)}, but {rule} refused it: {error}") from None
    if move == RESIGN and seat in position.resigned:
        raise Broken(f"`legal` lists {quote(move)}, but {rule} refused it")
    if made != move:
        raise Broken(f"{rule} was given {quote(move)} and should return it, not {made!r:.60}")


def choose_games(
    game: Game, games: int, seed: str, pinned: Mapping[str, object]
) -> list[RandomGame]:
    """Choose games for each table size in turn: with default, then largest, then any options."""
    defaults = settle_options(game.options, pinned)
    free = [
        option for option in game.options if not any(pick(name, [option.name]) for name in pinned)
    ]
    if not _allowed_sizes(game, defaults):
        raise InputError(f"with these options, {game.name} has `sides` for no number of bots")
    sizes, chosen = list(game.players), []
    for number in range(games):
        game_seed, options = f"{seed}-{number + 1}", dict(defaults)
        if number // len(sizes) == 1:
            options |= {o.name: o.read(o.numbers[-1]) for o in free if o.numbers}
        elif number >= len(sizes):
            dice = Dice(derive(game_seed, "options"))
            options |= {option.name: dice.choice(_values(option, dice)) for option in free}
        if not _allowed_sizes(game, options):
            options = defaults
        allowed = _allowed_sizes(game, options)
        chosen.append(RandomGame(game, game_seed, allowed[number % len(allowed)], options))
    return chosen


def _allowed_sizes(game: Game, options: Options) -> list[int]:
    try:
        return [size for size in game.players if sides_of(game, size, options)]
    except Exception:  # a fault in `sides`, which the first step to play will report
        return list(game.players)


def _values(option: Option, dice: Dice) -> list[Value]:
    """List values of an option that are worth trying: its default, its words and its extremes."""
    if isinstance(option.default, bool):
        return [True, False]
    numbers = option.numbers
    edges = [numbers[0], numbers[-1], dice.choice(numbers)] if numbers else []
    if isinstance(option.default, float):
        halfway = [(numbers[0] + numbers[:2][-1]) / 2] if numbers else []
        return [option.default, *option.words, *map(float, edges), *halfway]
    return [option.default, *option.words, *edges]
