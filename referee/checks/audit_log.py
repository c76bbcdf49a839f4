"""Checks one log of a run: by the rules, and against the game that the run scheduled there."""

from collections.abc import Container, Mapping
from hashlib import sha256
from typing import NamedTuple

from referee.base.text import quote
from referee.base.textfile import decode_own_file
from referee.base.yaml_reader import read_bytes
from referee.engine.bot_settings import BotSettings, seat_settings
from referee.engine.logs.model import Log
from referee.engine.logs.read import parse_log
from referee.engine.replay import game_of, judge, version_note
from referee.errors import InputError, LogFault
from referee.games import Game
from referee.games.options import Options
from referee.games.sides import sides_of
from referee.runs.derived import Fingerprint, fingerprint
from referee.runs.folder.rows import Row, row_of
from referee.runs.folder.seal import with_plain_line_ends
from referee.runs.series import Series


class Scheduled(NamedTuple):
    """What a run scheduled for some games of one series."""

    series: Series
    own: Mapping[str, BotSettings]  # by player
    hashes: Mapping[str, Container[str | None]]  # the programs that each player may have
    has_deals: bool  # False if their pool is lost, so that the deals cannot be checked


# A log's path under games/, its number in its series, and what was scheduled if that is known.
LogJob = tuple[str, int, Scheduled | None]


class LogFinding(NamedTuple):
    """What was found in one log."""

    fault: str | None = None
    version_note: str | None = None
    # If it is the game that was scheduled: its row, that row's fingerprint, and the log's SHA-256.
    sound: tuple[Row, Fingerprint, bytes] | None = None


class LogAuditor(NamedTuple):
    """Checks the logs in a run's folder `games`. `name` is the game's, as the run records it."""

    games: str
    game: Game
    name: str

    def check(self, job: LogJob) -> LogFinding:
        """Judge a log, and compare it with any game that was scheduled in its place."""
        name, number, scheduled = job
        file = f"{self.games}/{name}"
        try:
            content = read_bytes(file, file)
            log = parse_log(decode_own_file(content), file)
            position = judge(log, game_of(log, file, self.game), file)
        except (LogFault, InputError) as fault:
            return LogFinding(str(fault))
        note = version_note(log, self.game)
        if scheduled is None:
            return LogFinding(None, note)
        if problem := self._misfit(log, position.options, number, scheduled):
            return LogFinding(f"{file}: {problem}", note)
        row = row_of(name.removesuffix(".yaml"), log, 0)
        digest = sha256(with_plain_line_ends(content)).digest()
        return LogFinding(None, note, (row, fingerprint(row), digest))

    def _misfit(self, log: Log, options: Options, number: int, scheduled: Scheduled) -> str:
        """Say how a log differs from the game that the run scheduled in its place, if it does."""
        series, own, hashes, has_deals = scheduled
        seats = series.seats(number)
        names = [seats[side] for side in sides_of(self.game, len(seats), series.options)]
        params, own_limits = seat_settings(names, series.limits, own, series.params_of(number))
        for what, logged, expected in (
            ("game", log.game, self.name),
            ("players", log.names, names),
            ("options", options, dict(series.options)),
            ("limits", log.limits, series.limits),
            ("the seats' own limits", log.own_limits, own_limits),
            ("parameters", log.params, params),
            ("place", dict(log.place), series.place_of(number)),
        ):
            if logged != expected:
                return (
                    f"it has {what} {quote(logged, 120)},"
                    f" and the run scheduled {quote(expected, 120)}"
                )
        for name, program in log.players:
            if not program or program not in hashes[name]:
                return f"{quote(name)} is not the program that was entered"
        if has_deals and (
            log.seed != series.deal_seed(number) or log.deal != series.deal(number, self.game)
        ):
            return "its deal does not follow from the run's seed"
        return ""
