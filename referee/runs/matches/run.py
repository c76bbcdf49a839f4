"""Runs or resumes a match."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from referee.errors import InputError
from referee.games.catalog import check_player_count
from referee.runs.driver import drive
from referee.runs.folder.files import RunFiles
from referee.runs.matches.field import make_field, set_size, table_for
from referee.runs.matches.record import MatchRecord, SprtSettings
from referee.runs.matches.result import MatchResult
from referee.runs.matches.rivals import RivalsPlan, RivalsRequest
from referee.runs.matches.schedule import MatchSchedule, games_from
from referee.runs.options import Observer
from referee.runs.plan import ReadRows
from referee.runs.record import refuse_changes
from referee.runs.sets import whole_sets

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class MatchRequest(RivalsRequest):
    sprt: SprtSettings | None = None


def run_match(request: MatchRequest, observer: Observer | None = None) -> MatchResult:
    return drive(MatchPlan(request), observer or Observer()).result()


class MatchPlan(RivalsPlan[MatchRecord, MatchSchedule]):
    schedule_type = MatchSchedule
    request: MatchRequest

    def __init__(self, request: MatchRequest) -> None:
        if len(request.bots) != 2:
            advice = "for more, run a tournament"
            if request.deals and len(request.bots) > 2:
                advice = "if a glob follows --deals, put it in quotes"
            elif len(request.bots) > 2:
                advice += ", or put --field before each of the others"
            raise InputError(f"a match is between two bots, not {len(request.bots)}; {advice}")
        if request.sprt:
            request.sprt.start()
        super().__init__(request, "match")

    def table_size(self) -> int:
        request, options = self.request, self.settings.options
        if request.field:
            return table_for(self.game, options, request.table, len(request.field))
        if request.table not in (None, 2):
            raise InputError("--table needs other bots to fill it; name each with --field BOT")
        try:
            check_player_count(self.game, 2, options)
        except InputError as error:
            raise InputError(
                f"{error}; to compare two bots among others, add --field BOT"
            ) from None
        return 2

    def name_entrants(self) -> dict[str, str]:
        rivals, others = self.named[:2], self.named[2:]
        self.field = make_field(others, self.table, self.named) if others else None
        return {name: name for name in rivals} | (self.field.originals if self.field else {})

    def begin(self) -> MatchRecord:
        request = self.request
        games = request.games or (None if request.sprt else DEFAULT_GAMES)
        return MatchRecord(
            settings=self.settings,
            entrants=self.entrants(),
            games=games and whole_sets(games, set_size(self.field)),
            field=self.field,
            sprt=request.sprt,
            fresh=request.fresh,
        )

    def resume(self, out: Path, stored: MatchRecord, rows: ReadRows) -> MatchRecord:
        asked = self.begin()
        games = stored.games if self.request.games is None and not asked.sprt else asked.games
        changes = [*asked.setting_changes(stored, "games", "finished"), *asked.bot_changes(stored)]
        most = stored.games or sys.maxsize
        if games and games < most and games_from(games, RunFiles(out).ids()):
            changes.append(f"it has more games already than --games {games}")
        refuse_changes(out, changes)
        return replace(stored, games=games)
