"""Checks a game's deals, endings, logs, forfeits and pictures."""

import json
from copy import deepcopy
from numbers import Real

from referee.base.seeds import derive
from referee.base.text import quote
from referee.base.yaml_reader import parse_yaml
from referee.checks.game.trial import Broken, Trial
from referee.checks.game.wire import is_word
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.logs.read import log_from
from referee.engine.logs.write import log_text
from referee.engine.position import Position
from referee.engine.replay import walk
from referee.errors import InputError, LogFault
from referee.games import Dice, ImpossibleDeal
from referee.games.catalog import module_file
from referee.games.scores import round_score

_DEEPEST_DEAL = 30  # a log may nest 31 deep


def check_deal(trial: Trial) -> None:
    game, deal = trial.game, trial.deal()
    if type(deal) is not dict:
        raise Broken(f"`deal` should return a dict, not {quote(repr(deal))}")
    _check_plain(deal, "the deal", 1)
    original = deepcopy(deal)
    try:
        checked = game.check_deal(deepcopy(deal), trial.players, trial.options)
    except ImpossibleDeal as error:
        raise Broken(f"`check_deal` refused a deal that `deal` made: {error}") from None
    if checked != original:
        raise Broken("`check_deal` should return a sound deal as it is")
    position = Position(game, deal, trial.players, trial.options)
    advice = "changed the deal, which is logged afterwards; copy its lists in `start`"
    if deal != original:
        raise Broken(f"`start` {advice}")
    for _ in trial.positions(position, []):
        pass
    if deal != original:
        raise Broken(f"`play` {advice}")


def _check_plain(value: object, where: str, depth: int) -> None:
    if depth > _DEEPEST_DEAL:
        raise Broken(f"the deal is nested more than {_DEEPEST_DEAL} deep, which a log cannot be")
    if type(value) is dict:
        for key, item in value.items():
            if type(key) is not str:
                raise Broken(f"{where} has the key {key!r:.60}, and a log's keys are text")
            _check_plain(item, f"the deal's {key}" if depth == 1 else where, depth + 1)
    elif type(value) is list:
        for item in value:
            _check_plain(item, where, depth + 1)
    elif value is not None and type(value) not in (str, int, bool):
        raise Broken(
            f"{where} holds the {type(value).__name__} {value!r:.60}, which would not survive"
            " a log; use lists, dicts, text and whole numbers"
        )


def check_ending(trial: Trial) -> None:
    position, _ = trial.played()
    _check_result(trial, position)


def _is_score(score: object) -> bool:
    return isinstance(score, Real) and not isinstance(score, bool) and abs(float(score)) < 1e30


def _check_result(trial: Trial, position: Position) -> None:
    state = position.state
    scores = list(state.scores())
    if len(scores) != trial.seats or not all(map(_is_score, scores)):
        raise Broken(f"`scores` should be a number for each seat, not {quote(scores)}")
    if len(state.standing()) != trial.seats:
        raise Broken("`standing` should have one value for each seat")
    if not is_word(state.reason):
        raise Broken(f"end the game by `finish`, with one word, not {quote(state.reason)}")
    if state.reason == "forfeit" and not state.forfeited:
        raise Broken("the reason `forfeit` is the referee's; give `finish` another word")


def check_log(trial: Trial) -> None:
    _check_replay(trial, *trial.played())


def _check_replay(trial: Trial, position: Position, turns: list[Turn]) -> None:
    game, players = trial.game, [Player(f"side {side}") for side in position.sides]
    log = Log(game.name, players, trial.deal(), turns, position.result(), game.rules, trial.options)
    try:
        read = log_from(parse_yaml(log_text(log), "its log"))
        if read.deal != log.deal:
            raise Broken("the deal reads back from its log as something else")
        # A replay asks for no view and no list of moves, so neither may change the position.
        for step in walk(read, game, "its log"):
            trial.turn = step.number
    except (InputError, LogFault) as error:
        raise Broken(f"the game does not replay: {error}") from None
    if step.state.events != position.state.events:
        raise Broken("the replay has other events than the game had")


def check_forfeits(trial: Trial) -> None:
    """Seats fail to start or drop out at random. With three or more, the rest must play on."""
    dice = Dice(derive(trial.seed, "forfeits"))
    length = len(trial.played()[1])
    for unstarted in (0, dice.below(trial.seats) + 1):
        position = trial.position()
        seats = sorted(dice.shuffled(range(trial.seats))[:unstarted])
        turns = [Turn(seat, forfeit="crash", at="start") for seat in seats]
        if seats:
            position.forfeit(dict.fromkeys(seats, "crash"))
        out, told = set(seats), len(position.state.events)
        try:
            for _ in trial.positions(position, turns, forfeit_odds=length // trial.seats + 2):
                told = _check_left_out(position, out, told)
        except LookupError as error:
            if position.tick:
                error.add_note("`play_tick` is given no move for a seat that has forfeited")
            raise
        _check_left_out(position, out, told)
        _check_result(trial, position)
        _check_replay(trial, position, turns)


def _check_left_out(position: Position, out: set[int], told: int) -> int:
    for seat, words, _ in position.state.events[told:]:
        if words.startswith("forfeit "):
            out.add(seat)
        elif seat in out and words == "pass":
            raise Broken(f"seat {seat} passed after its forfeit; skip the seats in `forfeited`")
    return len(position.state.events)


def check_pictures(trial: Trial) -> None:
    game, position = trial.game, trial.position()
    if game.drawing and not (script := module_file(game).parent / game.drawing).is_file():
        raise Broken(f"`drawing` names {script}, which is not there")
    for seat in trial.positions(position, []):
        _check_picture(position, [None, seat, (seat + 1) % trial.seats])
    _check_picture(position, [None, *range(trial.seats)])


def _check_picture(position: Position, viewers: list[int | None]) -> None:
    state = position.state
    for seat in viewers:
        if not isinstance(picture := state.picture(seat), str):
            raise Broken(f"`picture` should return one string, not {quote(repr(picture))}")
    shown = list(map(round_score, state.scores())), state.scene() if position.game.drawing else None
    try:
        json.dumps(shown, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Broken(f"the scene and the scores should be JSON-like data: {error}") from None
