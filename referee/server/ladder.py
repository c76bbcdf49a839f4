"""The worker that adds uploads to the ladder, plays it, and after the deadline plays the final."""

import shutil
import time
from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from typing import Any

from referee.base.text import plural, quote
from referee.base.units import MB
from referee.contest.league import play_contest_league
from referee.contest.roster.private import read_origins
from referee.engine.processes.channel import Channel
from referee.errors import InputError
from referee.runs.entry_lines import BotLine
from referee.runs.leagues.result import LeagueResult
from referee.runs.leagues.run import LeagueRequest
from referee.runs.leagues.schedule import LeagueSchedule
from referee.runs.options import Observer
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule
from referee.server.entrants import origins_of
from referee.server.final import play_final
from referee.server.reports import SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_TRIES, Reporter
from referee.server.resting import has_had_its_share, is_in_doubt, lacks_first_games
from referee.server.season import Season
from referee.server.standings import write_standings
from referee.server.store import Entrant, Store, Upload

_WITHOUT_END = 10**12
_LEAST_FREE = 1024 * MB  # with less on the disk the ladder waits, to leave the room to uploads
_LEAST_SECONDS_APART = 1.0  # between two writings of the standings
_WITHDRAWN = "The organiser has taken this entrant out of the contest."


def open_ladder(
    season: Season, entrants: Sequence[Entrant], playing: Sequence[Upload]
) -> list[str]:
    """Make the ladder, or bring it into line with the file and the roster. Return any warnings."""
    if season.final_has_begun:
        write_standings(season, LeagueSchedule.read(season.ladder).result())
        return []
    contest, options = season.read_file(season.ladder)
    # The uploads come first, so that a bot of the file's gives way to its owner's upload.
    contest = replace(contest, bots=[*_lines_for(playing, season, entrants), *contest.bots])
    options = replace(options, seed=None, deals=season.deals)  # the file's are the final's secret
    observer, request = _Warnings(), LeagueRequest("", games=0)
    result = play_contest_league(contest, request, options, observer, origins_of(entrants))
    handed_in, owners = {upload.entrant for upload in playing}, read_origins(season.ladder)
    for name in (each.name for each in entrants if each.number not in handed_in):
        if name in result.record.playing and not (name in owners and owners[name].people):
            raise InputError(
                f"{season.file}: a bot has the name of the entrant {quote(name)};"
                " give it another with a line such as {name: NAME, bot: BOT}"
            )
    write_standings(season, result)
    return observer.warnings


class _Warnings(Observer):
    """Keeps the warnings that it hears."""

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        self.warnings.append(message)


def _lines_for(
    uploads: Sequence[Upload], season: Season, entrants: Sequence[Entrant]
) -> list[BotLine]:
    names, folder = {each.number: each.name for each in entrants}, season.uploads.absolute()
    paths = {names[upload.entrant]: upload.path_in(folder) for upload in uploads}
    for name, path in paths.items():
        if not path.is_file():
            raise InputError(f"{path}, which {quote(name)} handed in, is missing; put it back")
    return [BotLine(str(path), name, base=folder) for name, path in paths.items()]


def run_ladder(channel: Channel, season: Season) -> None:
    """Play the ladder until the deadline, and then the final."""
    reporter, store = Reporter(channel), Store(season.database)
    if not season.final_has_begun:
        Ladder(season, store, reporter).play_until_closed()
    play_final(season, store, reporter)


class Ladder(Observer):
    """Takes turns between adding the uploads that have passed, and playing games."""

    def __init__(self, season: Season, store: Store, reporter: Reporter) -> None:
        self._season, self._store, self._reporter = season, store, reporter
        contest, options = season.read_for_play(season.ladder)
        self._contest, self._options = replace(contest, bots=()), replace(options, seed=None)
        self._deadline = store.deadline
        self._schedule: LeagueSchedule | None = None  # while games are being played
        self._standings_due = 0.0
        self._games_at_start = 0
        self._at_last_round: tuple[int, int] | None = None  # the games, and the repeats among them
        self._may_stop_at = 0.0

    def play_until_closed(self) -> None:
        """Go on until the deadline has passed, and every upload has joined or been refused."""
        result, is_resting = self._call([], games=0), False
        while True:
            # An upload is judged against the deadline under this lock, so none can slip in later.
            with self._store.alone():
                is_closed = self._is_past_deadline()
                waiting = self._store.uploads_that_are("queued", "passed")
            if passed := {each.entrant: each for each in waiting if each.status == "passed"}:
                result, is_resting = self._add(list(passed.values())), False
            elif is_closed and not waiting:
                self._play(result)
                return
            elif is_resting or is_closed:
                time.sleep(SECONDS_BETWEEN_LOOKS)
            elif self._lacks_room():
                self._reporter.warn(f"the ladder waits, as {self._season.out} has under 1 GB free")
                time.sleep(SECONDS_BETWEEN_TRIES)
            else:
                result = self._play(result)
                is_resting = bool(result.digest) or len(result.record.active) < result.table
                if is_resting and result.games:
                    self._reporter.say(f"The ladder rests after {plural(result.games, 'game')}.")

    def _add(self, uploads: Sequence[Upload]) -> LeagueResult:
        """Put these uploads in play, in place of their entrants' earlier ones."""
        result = self._call(uploads, games=0)
        names = {entrant.number: entrant.name for entrant in self._store.entrants()}
        with self._store.alone():
            for upload in uploads:
                name = names[upload.entrant]
                if name in result.refused or name not in result.record.playing:
                    why = result.refused.get(name)
                    reason = f"The ladder could not play it: {why}." if why else _WITHDRAWN
                    verdict = upload._replace(status="refused", reason=reason)
                else:
                    verdict = upload._replace(status="playing", reason="")
                    self._store.replace_earlier(upload)
                self._store.update_upload(verdict, was="passed")
        return result

    def _play(self, result: LeagueResult) -> LeagueResult:
        """Play until there have been enough games, or there is something else to do."""
        if len(result.record.active) < result.table:
            return result
        self._at_last_round, self._may_stop_at = None, time.monotonic()
        try:
            return self._call([], _WITHOUT_END)
        finally:
            self._schedule = None

    def _call(self, uploads: Sequence[Upload], games: int) -> LeagueResult:
        entrants = self._store.entrants()
        contest = replace(self._contest, bots=_lines_for(uploads, self._season, entrants))
        request = LeagueRequest("", games=games, has_enough=self._has_enough)
        is_last = self._is_past_deadline()
        options = replace(self._options, stop=None if is_last else _Interruption(self))
        result = play_contest_league(contest, request, options, self, origins_of(entrants), True)
        write_standings(self._season, result)
        return result

    def _has_enough(self, schedule: LeagueSchedule) -> bool:
        """Decide, between two rounds, whether to stop."""
        ratings, before = schedule.result().ratings, self._at_last_round
        now = self._at_last_round = schedule.games, schedule.scorer.repeats
        if has_had_its_share(schedule.record):
            return True
        if lacks_first_games(ratings):
            return False
        only_repeats = before is not None and 0 < now[0] - before[0] <= now[1] - before[1]
        is_over = self._is_past_deadline() or now[0] >= self._season.limits.ladder_games
        return is_over or only_repeats or not is_in_doubt(ratings)

    def has_other_work(self) -> bool:
        """Return whether to give up the games in play."""
        if self._is_past_deadline() or self._lacks_room():
            return True
        # However often uploads come, some games must end, and play must get half of the time.
        schedule = self._schedule
        has_played = schedule and schedule.games > self._games_at_start
        may_stop = has_played and time.monotonic() > self._may_stop_at
        return bool(may_stop and self._store.uploads_that_are("passed"))

    def _is_past_deadline(self) -> bool:
        return self._deadline is not None and time.time() >= self._deadline

    def _lacks_room(self) -> bool:
        return shutil.disk_usage(self._season.out).free < _LEAST_FREE

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        assert isinstance(schedule, LeagueSchedule)
        self._schedule, self._games_at_start = schedule, schedule.games
        self._may_stop_at += 3 * (time.monotonic() - self._may_stop_at)

    def played(self) -> None:
        if self._schedule and (start := time.monotonic()) >= self._standings_due:
            write_standings(self._season, self._schedule.result())
            end = time.monotonic()
            self._standings_due = end + max(_LEAST_SECONDS_APART, 10 * (end - start))

    def warn(self, message: str) -> None:
        self._reporter.warn(message)


class _Interruption(Event):
    """Counts as set once the ladder has other work, which it is asked a few times a second."""

    def __init__(self, ladder: Ladder) -> None:
        super().__init__()
        self._ladder, self._next_look = ladder, 0.0

    def is_set(self) -> bool:
        if not super().is_set() and time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
            if self._ladder.has_other_work():
                self.set()
        return super().is_set()
