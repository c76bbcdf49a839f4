"""Runs or resumes a tuning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.base.text import quote
from referee.engine.bot_settings import BotSettings, Params, read_params
from referee.errors import InputError
from referee.runs.driver import drive
from referee.runs.matches.field import field_of, set_size, table_for
from referee.runs.matches.rivals import RivalsPlan, RivalsRequest, check_games
from referee.runs.observer import Observer
from referee.runs.plan import ReadRows
from referee.runs.sets import whole_sets
from referee.runs.settings import refuse_changes
from referee.runs.tuning.parameter import Parameter, as_params
from referee.runs.tuning.record import MOST_GAMES, OWN_NAMES, SEARCHING, TUNED, TuningRecord
from referee.runs.tuning.result import TuningResult
from referee.runs.tuning.schedule import TuningSchedule

DEFAULT_GAMES = 4000
_FEWEST_CONFIRM_GAMES = 200
_OWN_FIELD = "field"  # the bot at its starting values, when nobody else is named to fill a table


@dataclass(frozen=True)
class TuningRequest(RivalsRequest):
    """It has one bot."""

    parameters: Sequence[Parameter] = ()
    confirm_games: int | None = None


def run_tuning(request: TuningRequest, observer: Observer | None = None) -> TuningResult:
    return drive(TuningPlan(request), observer or Observer()).result()


class TuningPlan(RivalsPlan[TuningRecord, TuningSchedule]):
    schedule_type = TuningSchedule
    request: TuningRequest

    def __init__(self, request: TuningRequest) -> None:
        check_games("--confirm", request.confirm_games)
        if (request.games or 0) > MOST_GAMES:
            raise InputError(f"--games may be at most {MOST_GAMES:,}, not {request.games}")
        super().__init__(request, "tuning")
        bot = self.named[0]
        self.request = replace(request, flags=request.flags.unnamed_for(bot))
        for key, *_ in request.parameters:
            if key in self.request.flags.params[bot]:
                raise InputError(f"{quote(key)} is both set and tuned; take it out of --set")

    def table_size(self) -> int:
        request = self.request
        return table_for(self.game, self.settings.options, request.table, len(request.field))

    def name_entrants(self) -> dict[str, str]:
        bot, *others = self.named
        for name in set(others).intersection(OWN_NAMES):
            raise InputError(
                f"tune takes the name {name}; write --against NAME=BOT to give another"
            )
        originals = dict.fromkeys(OWN_NAMES, bot)
        if others or self.table > 2:
            self.field = field_of(others or [_OWN_FIELD], self.table, self.named)
            in_field = self.field.originals
            originals |= in_field if others else dict.fromkeys(in_field, bot)
        return originals

    def own_settings(self) -> dict[str, BotSettings]:
        own = super().own_settings()
        start = as_params({each.key: each.start for each in self.request.parameters})
        for name, original in self.originals.items():
            if original == self.named[0] and name not in (TUNED, *SEARCHING):
                own[name] = own[name]._replace(params=read_params({**own[name].params, **start}))
        return own

    def varied_params(self, name: str) -> list[Params]:
        if name != TUNED:
            return super().varied_params(name)
        lows = {each.key: each.low for each in self.request.parameters}
        highs = {each.key: each.high for each in self.request.parameters}
        return [as_params(lows), as_params(highs)]

    def begin(self) -> TuningRecord:
        request, size = self.request, set_size(self.field)
        games = request.games or DEFAULT_GAMES
        confirm_games = request.confirm_games or max(games // 4, min(games, _FEWEST_CONFIRM_GAMES))
        return TuningRecord(
            settings=self.settings,
            entrants=self.entrants(),
            bot=self.named[0],
            parameters=tuple(request.parameters),
            games=whole_sets(games, size),
            confirm_games=whole_sets(confirm_games, size),
            fresh=request.fresh,
            field=self.field,
        )

    def resume(self, out: Path, stored: TuningRecord, rows: ReadRows) -> TuningRecord:
        """Only the confirming match may grow, since the number of games shapes the whole search."""
        request, asked = self.request, self.begin()
        if request.games is None:
            asked = replace(asked, games=stored.games)
        changes = asked.setting_changes(stored, "confirm_games")
        confirm_games = asked.confirm_games if request.confirm_games else stored.confirm_games
        if confirm_games < stored.confirm_games:
            changes.append(f"--confirm was {stored.confirm_games}, and may only grow")
        if asked.field == stored.field and asked.entrants[0].hash != stored.entrants[0].hash:
            changes.append(f"the program of the bot {quote(asked.bot)} has changed")
        else:
            changes += asked.bot_changes(stored)
        refuse_changes(out, changes)
        return replace(stored, confirm_games=confirm_games)
