"""The dialect of Dominoes bots that were written for aigaming.com."""

import json
from collections.abc import Iterator

from referee.base.text import quote, unknown
from referee.engine.dialects.interface import MOVE, READY, Answer, AnswerKind, Dialect, Start, Terms
from referee.engine.limits import Clock, less_margin
from referee.errors import BotFault, ParameterRefused
from referee.games.dominoes import Dominoes, DominoesState

_RETURN = '{"suitable_domino": [a, b], "Position": "L" or "R"}'
_ENDS = {"L": "L", "LEFT": "L", "R": "R", "RIGHT": "R"}


def _pairs(tiles: list[str]) -> list[list[int]]:
    return [[int(tile[0]), int(tile[2])] for tile in tiles]


def _move_in(returned: object) -> str:
    """Turn what the bot's function returned into a move, or raise `BotFault`."""
    match returned:
        case {"suitable_domino": [a, b], "Position": str(end)} if end.upper() in _ENDS:
            return f"{a}-{b}{_ENDS[end.upper()]}"
    raise BotFault("illegal", f"its function must return {_RETURN}")


class Aigaming(Dialect):
    """Exchanges lines of JSON with a host script, which loads the bot's file and calls it."""

    game = Dominoes
    host = "aigaming.py"
    terms = Terms(start="import", ready="calculateMove", go="calculateMove", move="return")
    advice = {  # noqa: RUF012
        "crash": "Correct the error that its stderr shows.",
        "illegal": f"Return {_RETURN}, with a tile from MyDominoes that fits that end.",
        "not ready": "Define calculateMove, and leave slow work out of the file's top level.",
        "timeout": "Return before ResponseDeadline.",
        "slow": "Return before ResponseDeadline.",
    }

    def start(self, start: Start, clock: Clock) -> Iterator[str]:
        assert isinstance(start.state, DominoesState)
        self._state, self._start = start.state, start
        yield json.dumps({"seed": start.seed, "params": dict(start.params)}) + "\n"

    def turn(self, clock: Clock) -> str:
        start = self._start
        game_state = {
            "MyDominoes": _pairs(self._state.hands[start.seat]),
            "center_dominoes": _pairs(self._state.line.split()),
            "first_center_dominoes": _pairs([start.deal["opening"]]),
            "IsMover": True,
            # The host adds the time of day.
            "ResponseDeadline": less_margin((clock.move_us + clock.bank_us) // 1000),
            "GameStatus": "RUNNING",
            "GameId": start.seed,
            "OpponentId": "opponent",
        }
        return json.dumps(game_state) + "\n"

    def read(self, line: str) -> Answer | None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            return None
        match message:
            case {"loaded": True}:
                return Answer(READY)
            case {"loaded": False}:
                raise BotFault("protocol", "it defines no function calculateMove or calculate_move")
            case {"unknown": str(key), "variables": list(names)}:
                choices = [name for name in map(str, names) if name.isidentifier()]
                raise ParameterRefused(unknown("top-level variable", key, choices))
            case {"unfit": str(key)}:
                raise ParameterRefused(f"its variable {quote(key)} needs a value of its own kind")
            case {"returned": returned}:
                return Answer(MOVE, _move_in(returned))
        return None

    def near_miss(self, awaited: AnswerKind, unfinished: bytes) -> str:
        return (
            "its function did not return" if awaited == MOVE else "its file did not finish loading"
        )
