"""Steps a log through the rules, both to show a game and to judge it."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from referee.base.text import normalise, plural, quote
from referee.engine.adjudication import ENDINGS
from referee.engine.game_process import installed_game
from referee.engine.logs.model import Exchange, Log, Turn
from referee.engine.position import Position
from referee.errors import InputError, LogFault
from referee.games import Game, IllegalMove, ImpossibleDeal, State
from referee.games.catalog import MissingExtra, check_player_count, openspiel_version
from referee.games.interface import Event
from referee.games.options import Options, settle_options
from referee.games.outside import Conversation, OutsideGame
from referee.games.sides import has_teams, sides_by_name, sides_of, table_sizes


class Step(NamedTuple):
    """The game after the deal, a turn or a whole tick. Later steps change the same `position`."""

    number: int  # of its last turn, or 0 for the deal
    turns: list[Turn]
    events: list[Event]
    position: Position

    @property
    def turn(self) -> Turn | None:
        """The step's last turn, or None for the deal."""
        return self.turns[-1] if self.turns else None

    @property
    def state(self) -> State:
        """The rules' state, which is this step's only until the walk goes on."""
        return self.position.state

    def announces(self, turn: Turn) -> bool:
        """Whether the other seats were told this turn's move.

        They were if the seat's first event holds the move, or if one of its events is `play MOVE`.
        Any other event may be spelt like the move by chance.
        """
        said = [words for actor, words, _ in self.events if actor == turn.seat]
        return bool(said) and (f" {turn.move} " in f" {said[0]} " or f"play {turn.move}" in said)

    def echoes(self) -> set[int]:
        """Return the places in `events` of those that only repeat what the turns say."""
        unsaid = {(turn.seat, f"play {turn.move}") for turn in self.turns}
        echoes = set()
        for place, (actor, words, secret) in enumerate(self.events):
            told = actor, f"{words} {secret}" if secret else words
            if told in unsaid or (self.turns and words.startswith("forfeit ")):
                unsaid.discard(told)
                echoes.add(place)
        return echoes

    @property
    def has_no_move(self) -> bool:
        """Whether seats only forfeited or resigned, so that the last move is an earlier step's."""
        return bool(self.turns) and all(turn.forfeit or turn.resigned for turn in self.turns)


def game_of(log: Log, file: str, given: Game | None = None) -> Game:
    """Return the rules to judge a log by: those `given` by the user, or the installed ones.

    An outside game can be shown without its file, though not played or verified.
    """
    if given is None and log.program:
        return OutsideGame(log.game, log.program.kind, log.options)
    try:
        game = given or installed_game(log.game)
    except InputError as error:
        advice = (
            "" if isinstance(error, MissingExtra) else " (if the game is a file, add --game FILE)"
        )
        raise InputError(f"{file}: {error}{advice}") from None
    if normalise(game.name) != normalise(log.game):
        raise InputError(f"{file} is a game of {quote(log.game)}, not of {game.name}")
    kind = game.kind if isinstance(game, OutsideGame) else None
    if kind != (logged := log.program and log.program.kind):
        was = f"a {logged}" if logged else "rules in Python"
        raise InputError(f"{file} was played under {was}, which this {game.name} does not have")
    if log.rules not in (None, game.rules):
        raise InputError(
            f"{file} was played under version {log.rules} of the {game.name} rules,"
            f" and version {game.rules} is installed"
        )
    return game


class GameFinder:
    """Does what `game_of` does for log after log, and loads each installed game only once."""

    def __init__(self, given: Game | None = None) -> None:
        self.given = given
        self._installed: dict[str, Game] = {}

    def game_of(self, log: Log, file: str) -> Game:
        """Return the rules to judge a log by."""
        if self.given or log.program:
            return game_of(log, file, self.given)
        game = self._installed[log.game] = game_of(log, file, self._installed.get(log.game))
        return game


def version_note(log: Log, game: Game) -> str | None:
    """Return a note if the log is from another OpenSpiel, whose rules may differ unannounced."""
    installed = openspiel_version(game)
    if not installed or log.openspiel in (None, installed):
        return None
    note = f"it was played with OpenSpiel {quote(log.openspiel)}, and {installed} is installed"
    if re.fullmatch(r"[0-9][\w.]{0,20}", log.openspiel or "", re.ASCII):
        note += f"; to judge it by its own rules, run: pip install open_spiel=={log.openspiel}"
    return note


def walk(log: Log, game: Game, file: str = "the log") -> Iterator[Step]:
    """Yield a step for the deal and each turn or tick. Raises `LogFault` at the first fault."""
    try:
        yield from _steps(log, game, file)
    except LogFault as fault:
        if note := version_note(log, game):
            raise LogFault(f"{fault}. The log may be sound, since {note}") from None
        raise


def _steps(log: Log, game: Game, file: str) -> Iterator[Step]:
    position = start_position(log, game, file)
    state = position.state
    if isinstance(state, Conversation):
        yield from _outside_steps(log, position, state, file)
        return
    yield Step(0, [], state.events.copy(), position)
    unstarted = _failures_to_start(log, file)
    seen, taken = len(state.events), []
    for number, turn in enumerate(log.turns, 1):
        if number < len(unstarted):
            # They leave together, at the last of their turns.
            yield Step(number, [turn], [], position)
            continue
        if number == len(unstarted):
            position.forfeit(unstarted)
            taken.append(turn)
        else:
            tick = position.tick
            taken.append(_apply_turn(position, turn, file, number))
            if tick and tick == position.tick:
                continue
        # `Step(...)` would take twice as long.
        yield tuple.__new__(Step, (number, taken, state.events[seen:], position))
        seen, taken = len(state.events), []
    if state.seat is not None:
        raise LogFault(
            f"{file}, turn {len(log.turns) + 1}: the log stops after"
            f" {plural(len(log.turns), 'turn')}, but seat {state.seat} still has a move"
        )
    for key, logged, true in zip(log.result._fields, log.result, position.result(), strict=True):
        if logged != true and not (
            key == "reason" and normalise(str(logged)) == normalise(str(true))
        ):
            raise LogFault(
                f"{file}, after turn {len(log.turns)}: wrong result:"
                f" the log has {key} {quote(logged)}, and the rules give {quote(true)}"
            )


def _outside_steps(log: Log, position: Position, state: Conversation, file: str) -> Iterator[Step]:
    """Show an outside game from its log alone. Only its program can say if the result is right."""
    if problem := _outside_misfit(log):
        raise LogFault(f"{file}: {problem}")
    seats = iter([turn.seat for turn in log.turns])
    state.seat, state.drawn = next(seats, None), (log.program and log.program.picture) or ""
    yield Step(0, [], [], position)
    for number, turn in enumerate(log.turns, 1):
        _, _, picture, scores = turn.exchange or Exchange()
        state.seat, state.points = next(seats, None), scores or state.points
        state.drawn = state.drawn if picture is None else picture
        yield Step(number, [turn], [], position)


def _outside_misfit(log: Log) -> str | None:
    """Say how the log of an outside game contradicts itself, if it does."""
    ranks, seats = log.result.ranks, range(len(log.players))
    scores = (turn.exchange.scores for turn in log.turns if turn.exchange and turn.exchange.scores)
    if not log.fits_its_players or any(len(each) != len(seats) for each in scores):
        return "its turns or result do not fit its players"
    if ranks != [sorted(ranks).index(rank) + 1 for rank in ranks]:
        return f"wrong result: {ranks} are not ranks"
    out = {turn.seat for turn in log.turns if turn.forfeit}
    if any(ranks[seat] <= ranks[other] for seat in out for other in seats if other not in out):
        return "wrong result: a seat that forfeited does not rank below the others"
    return None


def judge(log: Log, game: Game, file: str = "the log") -> Position:
    """Return a log's last position, or raise `LogFault` if the log breaks the rules.

    It also marks in `log` any resignation that was written only as a move.
    """
    for step in walk(log, game, file):
        if step.position.resigned:
            for place, turn in enumerate(step.turns, step.number - len(step.turns)):
                log.turns[place] = log.turns[place]._replace(resigned=turn.resigned)
    return step.position


def position_after(log: Log, game: Game, turns: int) -> Position:
    """Return a fresh position after so many turns, which must not end within a tick."""
    return next(step.position for step in walk(log, game) if step.number == turns)


def start_position(log: Log, game: Game, file: str = "the log") -> Position:
    """Return a log's position before its first turn, or raise `LogFault` if that is impossible."""
    try:
        options = settle_options(game.options, log.options)
        players = _table_size(log, game, options)
        deal = game.check_deal(log.deal, players, options)
        return Position(game, deal, players, options, log.limits)
    except InputError as error:
        raise LogFault(f"{file}, before turn 1: {error}") from None
    except ImpossibleDeal as error:
        raise LogFault(f"{file}, before turn 1: impossible deal: {error}") from None


def _table_size(log: Log, game: Game, options: Options) -> int:
    """Return how many sides played, given that a log lists only seats.

    Where tables of several sizes have that many seats, the players' names tell which it was.
    """
    seats = len(log.players)
    tables = {players: sides_of(game, players, options) for players in table_sizes(game, options)}
    fitting = [players for players, sides in tables.items() if len(sides) == seats]
    if not fitting:
        if not any(map(has_teams, tables.values())):
            check_player_count(game, seats, options)
        counts = " or ".join(dict.fromkeys(str(len(sides)) for sides in tables.values()))
        raise InputError(f"with these options {game.name} has {counts} seats, not {seats}")
    if len(fitting) == 1:
        return fitting[0]
    return max(fitting, key=lambda players: tables[players] == sides_by_name(log.names))


def _failures_to_start(log: Log, file: str) -> dict[int, str]:
    """Return the kind of forfeit of each seat that failed to start."""
    failures: dict[int, str] = {}
    for number, turn in enumerate(takewhile(lambda turn: turn.at, log.turns), 1):
        if not max(failures, default=-1) < turn.seat < len(log.players):
            raise LogFault(
                f"{file}, turn {number}: failures to start list seats of this game once each,"
                f" in seat order, so seat {turn.seat} cannot come here"
            )
        failures[turn.seat] = turn.forfeit or ""
    return failures


def _apply_turn(position: Position, turn: Turn, file: str, number: int) -> Turn:
    """Apply a turn, and return it as the referee would have logged it."""
    to_move, tick = position.state.seat, position.tick
    if to_move is None:
        problem = "the game was already over"
        if position.state.reason in ENDINGS:
            problem += f": {ENDINGS[position.state.reason]}"
    elif turn.at:
        problem = "a failure to start comes before every other turn"
    elif turn.seat != to_move:
        problem = f"seat {turn.seat} is out of turn: seat {to_move} is to move"
    elif tick and turn.tick not in (None, tick):
        problem = f"the log has tick {turn.tick}, and this is tick {tick}"
    elif turn.move is None:
        position.forfeit_turn(turn.forfeit or "")
        return turn._replace(tick=tick, resigned=None)
    else:
        try:
            move = position.play(turn.move)
        except IllegalMove as error:
            problem = f"seat {turn.seat}'s move {quote(turn.move)} is illegal: {error}"
        else:
            if position.adjudicator:
                position.adjudicate(to_move, turn.stats)
            resigned = to_move in position.resigned or None
            if move == turn.move and tick == turn.tick and resigned == turn.resigned:
                return turn
            if resigned or not turn.resigned:
                return turn._replace(move=move, tick=tick, resigned=resigned)
            problem = f"seat {turn.seat} did not resign: {quote(move)} is a move of this game"
    raise LogFault(f"{file}, turn {number}: {problem}")


def check_seat(log: Log, seat: int) -> None:
    """Raise `InputError` if the log's game has no such seat."""
    if not 0 <= seat < len(log.players):
        raise InputError(f"this game has seats 0 to {len(log.players) - 1}, and no seat {seat}")
