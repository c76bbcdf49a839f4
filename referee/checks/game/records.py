"""Checks a game's deals, endings, logs, forfeits and pictures."""

import json
from copy import deepcopy
from numbers import Real

from referee.base.seeds import derive
from referee.base.text import quote
from referee.base.yaml_reader import parse_yaml
from referee.checks.game.random_game import Broken, RandomGame
from referee.checks.game.wire import is_word
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.logs.read import log_from
from referee.engine.logs.write import log_text
from referee.engine.position import Position
from referee.engine.replay import walk
from referee.errors import GameFault, InputError, LogFault
from referee.games import Dice, ImpossibleDeal
from referee.games.catalog import module_file
from referee.games.scores import round_score

_DEEPEST_DEAL = 30  # a log may nest 31 deep


def check_deal(sample: RandomGame) -> None:
    """Check that the deal is plain data, passes `check_deal`, and is not changed by play."""
    game, deal = sample.game, sample.deal()
    if type(deal) is not dict:
        raise Broken(f"`deal` should return a dict, not {quote(repr(deal))}")
    _check_plain(deal, "the deal", 1)
    original = deepcopy(deal)
    try:
        checked = game.check_deal(deepcopy(deal), sample.players, sample.options)
    except ImpossibleDeal as error:
        raise Broken(f"`check_deal` refused a deal that `deal` made: {error}") from None
    if checked != original:
        raise Broken("`check_deal` should return a sound deal as it is")
    position = Position(game, deal, sample.players, sample.options)
    advice = "changed the deal, which is logged afterwards; copy its lists in `start`"
    if deal != original:
        raise Broken(f"`start` {advice}")
    for _ in sample.positions(position, []):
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


def check_ending(sample: RandomGame) -> None:
    """Check that the game ends, with scores and a reason."""
    position, _ = sample.play_out()
    _check_result(sample, position)


def _is_score(score: object) -> bool:
    return isinstance(score, Real) and not isinstance(score, bool) and abs(float(score)) < 1e30


def _check_result(sample: RandomGame, position: Position) -> None:
    state = position.state
    scores = list(state.scores())
    if len(scores) != sample.seats or not all(map(_is_score, scores)):
        raise Broken(f"`scores` should be a number for each seat, not {quote(scores)}")
    if len(state.standing()) != sample.seats:
        raise Broken("`standing` should have one value for each seat")
    if not is_word(state.reason):
        raise Broken(f"end the game by `finish`, with one word, not {quote(state.reason)}")
    if state.reason == "forfeit" and not state.forfeited:
        raise Broken("the reason `forfeit` is the referee's; give `finish` another word")


def check_log(sample: RandomGame) -> None:
    """Check that the game can be written to a log, read back and replayed."""
    _check_replay(sample, *sample.play_out())


def _check_replay(sample: RandomGame, position: Position, turns: list[Turn]) -> None:
    game, players = sample.game, [Player(f"side {side}") for side in position.sides]
    log = Log(
        game.name, players, sample.deal(), turns, position.result(), game.rules, sample.options
    )
    try:
        read = log_from(parse_yaml(log_text(log), "its log"))
        if read.deal != log.deal:
            raise Broken("the deal reads back from its log as something else")
        # A replay asks for no view and no list of moves, so neither may change the position.
        for step in walk(read, game, "its log"):
            sample.turn = step.number
    except (InputError, LogFault) as error:
        raise Broken(f"the game does not replay: {error}") from None
    if step.state.events != position.state.events:
        raise Broken("the replay has other events than the game had")


def check_forfeits(sample: RandomGame) -> None:
    """Check that the game goes on soundly when seats fail to start or drop out at random."""
    dice = Dice(derive(sample.seed, "forfeits"))
    length = len(sample.play_out()[1])
    for unstarted in (0, dice.below(sample.seats) + 1):
        position = sample.position()
        seats = sorted(dice.shuffled(range(sample.seats))[:unstarted])
        turns = [Turn(seat, forfeit="crash", at="start") for seat in seats]
        if seats:
            position.forfeit(dict.fromkeys(seats, "crash"))
        out, told = set(seats), len(position.state.events)
        try:
            for _ in sample.positions(position, turns, forfeit_odds=length // sample.seats + 2):
                told = _check_left_out(position, out, told)
        except GameFault as error:
            if position.tick and isinstance(error.__cause__, LookupError):
                error.add_note("`play_tick` is given no move for a seat that has forfeited")
            raise
        _check_left_out(position, out, told)
        _check_result(sample, position)
        _check_replay(sample, position, turns)


def _check_left_out(position: Position, out: set[int], told: int) -> int:
    """Check that no seat passes after its forfeit, and return how many events have been seen."""
    for seat, words, _ in position.state.events[told:]:
        if words.startswith("forfeit "):
            out.add(seat)
        elif seat in out and words == "pass":
            raise Broken(f"seat {seat} passed after its forfeit; skip the seats in `forfeited`")
    return len(position.state.events)


def check_pictures(sample: RandomGame) -> None:
    """Check that each position has a picture in text, and a scene that JSON can hold."""
    game, position = sample.game, sample.position()
    if game.drawing and not (script := module_file(game).parent / game.drawing).is_file():
        raise Broken(f"`drawing` names {script}, which is not there")
    for seat in sample.positions(position, []):
        _check_picture(position, [None, seat, (seat + 1) % sample.seats])
    _check_picture(position, [None, *range(sample.seats)])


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
