"""Runs or resumes a match."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.base.seeds import seed_or_new
from referee.bots.finder import Finder
from referee.bots.interpreter import chosen_python
from referee.bots.source import Source
from referee.bots.spec import load_seats
from referee.catalog import check_player_count, find_game
from referee.errors import InputError
from referee.formats.sets import whole_sets
from referee.games.options import settle_options
from referee.matches.record import MatchRecord, SprtSettings
from referee.matches.result import MatchResult
from referee.matches.schedule import MatchSchedule, games_from
from referee.runs.driver import drive
from referee.runs.observer import Observer
from referee.runs.plan import Plan, ReadRows, RunRequest
from referee.runs.programs import Programs
from referee.runs.record import Entrant
from referee.store.files import RunFiles
from referee.store.settings import edition_in, refuse_changes, run_settings

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class MatchRequest(RunRequest):
    game: str | Path
    bots: Sequence[str | Path]
    games: int | None = None
    sprt: SprtSettings | None = None
    fresh: bool = False
    sandbox: bool = False


def run_match(request: MatchRequest, observer: Observer | None = None) -> MatchResult:
    return drive(MatchPlan(request), observer or Observer()).result()


class MatchPlan(Plan[MatchRecord, MatchSchedule]):
    schedule_type = MatchSchedule
    request: MatchRequest

    def __init__(self, request: MatchRequest) -> None:
        if len(request.bots) != 2:
            advice = "for more, run a tournament"
            if request.deals and len(request.bots) > 2:
                advice = "if a glob follows --deals, put it in quotes"
            raise InputError(f"a match is between two bots, not {len(request.bots)}; {advice}")
        if request.games is not None and not 0 < request.games < 10**15:
            raise InputError(f"--games must be 1 or more, and within reason, not {request.games}")
        if request.sprt:
            request.sprt.start()
        self.request = request
        self.game = game = find_game(request.game)
        options, seed = settle_options(game.options, request.options), seed_or_new(request.seed)
        check_player_count(game, 2, options)
        self.settings = run_settings(
            "match", game, options, seed, request.flags.shared(), request.sandbox
        )
        self.seed_given = request.seed is not None
        self.label = f"match-{game.name}"
        self.reuse = not request.fresh
        self._finder = edition_in(request.out).finder(Finder(chosen_python(request.python)))
        self.programs = Programs(sources=self._sources())
        # The hashes stay those of a local run, so that a resume may add or drop --cluster.
        for name, source in self._sources(movable=True).items() if request.cluster else ():
            if source.digest != self.programs.hash(name):
                self.programs.movable[name] = source

    def _sources(self, movable: bool = False) -> dict[str, Source]:
        request = self.request
        seats = load_seats(
            request.bots,
            self.game.name,
            alone=request.sandbox,
            movable=movable,
            finder=self._finder,
        )
        if None in seats.values():
            raise InputError("a person can only take a seat in `referee play`")
        return {name: source for name, source in seats.items() if source}

    def begin(self) -> MatchRecord:
        request = self.request
        games = request.games or (None if request.sprt else DEFAULT_GAMES)
        return MatchRecord(
            settings=self.settings,
            entrants=[Entrant(name, bot.digest) for name, bot in self.programs.sources.items()],
            games=games and whole_sets(games, 2),
            sprt=request.sprt,
            fresh=request.fresh,
        )

    def resume(self, out: Path, stored: MatchRecord, rows: ReadRows) -> MatchRecord:
        asked = self.begin()
        games = stored.games if self.request.games is None and not asked.sprt else asked.games
        changes = asked.changes_from(stored)
        if (
            games
            and games < (stored.games or sys.maxsize)
            and games_from(games, RunFiles(out).ids())
        ):
            changes.append(f"it has more games already than --games {games}")
        refuse_changes(out, changes)
        return replace(stored, games=games)

    def schedule(self, out: Path, record: MatchRecord, rows: ReadRows) -> MatchSchedule:
        for name in record.playing:
            if name in self.programs.failures:
                raise self.programs.failures[name]
        return MatchSchedule(out, record, rows())
