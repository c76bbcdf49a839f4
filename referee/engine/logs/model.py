"""A game's log as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.engine.bot_settings import Params
from referee.engine.limits import Limits

if TYPE_CHECKING:
    from referee.games.outside import Kind

LOG_FORMAT = "referee-log/1"
# Where a game belongs in a run, in the order that a log lists them.
PLACE_KEYS = ("stage", "round", "match", "set")

# A bot's figures about one move. A dialect keeps them within these bounds.
Stats = Mapping[str, float]
MOST_STAT_KEYS = 32  # for one seat in one game
LARGEST_STAT = 1e18
RESIGN = "resign"


class Player(NamedTuple):
    """The bot in one seat: its name, and the hash of its program."""

    name: str
    hash: str | None = None


class Exchange(NamedTuple):
    """What a turn of an outside game has besides the bot's answer, which is its `move`."""

    sent: str | None = None  # since the bot's last answer; None if the log had no room for it
    error: str | None = None  # the program's complaint about the answer
    picture: str | None = None  # after the answer
    scores: Sequence[float] | None = None  # after the answer


class Ending(NamedTuple):
    """How one seat's conversation in an outside game ended."""

    sent: str = ""  # after its last turn
    status: int | None = None  # its bot's exit status, if that died while a runner was playing


class LoggedProgram(NamedTuple):
    """The program that conducted an outside game, and what it said outside the turns."""

    kind: "Kind"
    hash: str | None = None
    picture: str | None = None  # before the first turn
    endings: Sequence[Ending] = ()  # by seat, unless they are all empty

    def ending(self, seat: int) -> Ending:
        """Return how a seat's conversation ended."""
        return self.endings[seat] if seat < len(self.endings) else Ending()

    def to_json(self) -> dict[str, Any]:
        """Return what a log holds under `program`."""
        endings = [_without_none(ending._asdict()) for ending in self.endings]
        return _without_none({**self._asdict(), "endings": endings or None})


class Turn(NamedTuple):
    """One decision: a `move`, or a `forfeit`. `us` is the time charged, in microseconds."""

    seat: int
    move: str | None = None
    us: int | None = None
    note: str | None = None
    forfeit: str | None = None
    detail: str | None = None
    at: str | None = None
    tick: int | None = None  # in a game of simultaneous moves
    resigned: bool | None = None  # True unless `resign` was one of the game's own moves
    stats: Stats | None = None
    exchange: Exchange | None = None  # in an outside game

    @property
    def sent(self) -> str | None:
        """What the bot of an outside game was sent for this turn, if the log has that."""
        return self.exchange.sent if self.exchange else None

    @property
    def ms(self) -> float | None:
        """The time charged, in milliseconds, if the turn was timed."""
        return None if self.us is None else self.us / 1000

    def to_json(self) -> dict[str, Any]:
        """Return the turn as a log holds it, without the keys that have no value."""
        keys = (
            "seat",
            "move",
            "resigned",
            "forfeit",
            "at",
            "detail",
            "tick",
            "ms",
            "note",
            "stats",
        )
        data = {key: value for key in keys if (value := getattr(self, key)) is not None}
        if self.exchange is None:
            return data
        said = self.exchange._asdict()
        return _without_none({"seat": self.seat, "sent": said.pop("sent"), **data, **said})


class Result(NamedTuple):
    """How a game ended. `ranks` and `scores` are by seat, and the best rank is 1."""

    ranks: list[int]
    scores: list[float]
    reason: str


@dataclass(slots=True)
class Log:
    """The record of one game. What another program's log may leave out is None or empty."""

    game: str
    players: Sequence[Player]
    deal: dict[str, Any]
    turns: list[Turn]
    result: Result
    rules: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    seed: str | None = None
    limits: Limits | None = None
    place: Mapping[str, str | int] = field(default_factory=dict)
    fixed_deal: bool = False  # the deal came from a file, and the seed is only the bots'
    from_turn: int = 1  # the turns before it were taken over from another log
    params: Mapping[int, Params] = field(default_factory=dict)  # of the seats that had any
    own_limits: Mapping[int, Limits] = field(default_factory=dict)  # of the seats that differ
    openspiel: str | None = None  # its version, in a game of OpenSpiel's
    program: LoggedProgram | None = None  # in an outside game
    # What a runner wrote to {replay} and {dir}, by each file's name after the log's own stem.
    runner_files: Mapping[str, bytes] | None = field(default=None, compare=False, repr=False)
    date: str | None = field(default=None, compare=False)  # as in 2025-12-31
    # Keys in the file that this referee does not know, each with the first line that has it.
    unknown_keys: Mapping[str, int] | None = field(default=None, compare=False, repr=False)

    @property
    def names(self) -> list[str]:
        """The players' names, by seat."""
        return [player.name for player in self.players]

    @property
    def fits_its_players(self) -> bool:
        """Whether the result and the turns name just the seats that there are."""
        seats = range(len(self.players))
        by_seat = len(self.result.ranks) == len(self.result.scores) == len(seats)
        return by_seat and all(turn.seat in seats for turn in self.turns)

    def limits_of(self, seat: int) -> Limits:
        """Return the limits that applied to a seat, or the defaults if the log has none."""
        return self.own_limits.get(seat) or self.limits or Limits()

    def player_json(self, seat: int) -> dict[str, Any]:
        """Return a seat's entry under `players`, with any parameters and limits of its own."""
        data: dict[str, Any] = player_json(self.players[seat])
        if seat in self.params:
            data["params"] = dict(self.params[seat])
        if seat in self.own_limits:
            data["limits"] = self.own_limits[seat].to_json()
        return data

    def to_json(self) -> dict[str, Any]:
        """Return the same data as the log's file holds."""
        data = {
            "format": LOG_FORMAT,
            "game": self.game,
            "rules": self.rules,
            "openspiel": self.openspiel,
            "program": self.program and self.program.to_json(),
            "date": self.date,
            "options": dict(self.options),
            "seed": self.seed,
            "fixed_deal": self.fixed_deal or None,
            "from_turn": self.from_turn if self.from_turn > 1 else None,
            "limits": self.limits and self.limits.to_json(),
            **self.place,
            "players": [self.player_json(seat) for seat in range(len(self.players))],
            "deal": self.deal,
            "turns": [turn.to_json() for turn in self.turns],
            "result": self.result._asdict(),
        }
        return _without_none(data)


def player_json(player: Player) -> dict[str, str]:
    """Return a player's name, and its hash if it has one, as a log holds them."""
    return _without_none(player._asdict())


def _without_none(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}
