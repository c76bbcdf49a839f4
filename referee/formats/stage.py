"""Takes one stage from its entrants to its standings, a round at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from referee.formats.knockout import Slot, empty_bracket, filled_bracket, knockout_merits
from referee.formats.match import Absence, GameResult, Match, Pairing, judge
from referee.formats.round_robin import round_robin
from referee.formats.settings import GAUNTLET, SWISS, StageSettings
from referee.formats.standings import (
    Standing,
    counting,
    league_merits,
    ranked,
    swiss_merits,
    total_tallies,
)
from referee.formats.swiss import History, swiss_pairs
from referee.formats.swiss_tables import swiss_tables

# A pairing's finished games, by number.
Logged = Callable[[Pairing], Mapping[int, GameResult]]


class Stage:
    """A stage as far as its results reach. `entrants` are in seeding order."""

    def __init__(
        self, settings: StageSettings, entrants: Sequence[str], absences: Iterable[Absence] = ()
    ) -> None:
        self.settings = settings
        self.entrants = tuple(entrants)
        self.round = 0  # the one in play, or the last
        self.current: list[Match] = []  # that round's matches, until all of them are over
        self._past: list[Match] = []
        self._seeds = {name: seed for seed, name in enumerate(entrants)}
        self._absences: dict[str, list[Absence]] = defaultdict(list)
        for absence in absences:
            if absence.name in self._seeds:
                self._absences[absence.name].append(absence)
        self._bracket = empty_bracket(settings, len(entrants)) if settings.is_knockout else []
        self._pairings = self._pair_next_round()

    @property
    def finished(self) -> bool:
        return not self._pairings

    @property
    def matches(self) -> list[Match]:
        return self._past + self.current

    def catch_up(self, logged: Logged) -> None:
        """Take in results and pair further rounds, until games are due or the stage is over."""
        while self._pairings:
            known = {match.number: match for match in self.current if not match.due}
            self.current = [
                known.get(pairing.number) or self._judge(pairing, logged)
                for pairing in self._pairings
            ]
            if any(match.due for match in self.current):
                return
            self._past += self.current
            self.current = []
            self._pairings = self._pair_next_round()

    def standings(self) -> list[Standing]:
        return self._standings(self._statuses())

    def counting_matches(self) -> list[Match]:
        """The matches as the standings see them, without disqualified bots."""
        return self._counting(self._statuses())

    def bracket(self) -> list[Slot]:
        return filled_bracket(self._bracket, self.entrants, self.matches)

    def _judge(self, pairing: Pairing, logged: Logged) -> Match:
        absences = [ruling for name in pairing.players for ruling in self._absences.get(name, ())]
        return judge(pairing, self.settings, logged(pairing), absences, self._seeds)

    def _statuses(self, before_round: int | None = None) -> dict[str, str]:
        statuses = {}
        for name, absences in self._absences.items():
            if before_round is not None:
                absences = [absence for absence in absences if absence.precedes(before_round)]
            if absences:
                banned = any(absence.disqualified for absence in absences)
                statuses[name] = "disqualified" if banned else "withdrawn"
        return statuses

    def _counting(self, statuses: Mapping[str, str]) -> list[Match]:
        banned = {name for name, status in statuses.items() if status == "disqualified"}
        return list(counting(self.matches, banned)) if banned else self.matches

    def _standings(self, statuses: Mapping[str, str]) -> list[Standing]:
        matches = self._counting(statuses)
        totals = total_tallies(self.entrants, matches)
        if self.settings.is_knockout:
            merits = knockout_merits(self.bracket(), self.entrants)
        elif self.settings.format == SWISS:
            merits = swiss_merits(matches, totals)
        else:
            merits = league_merits(matches, totals)
        return ranked(self.entrants, merits, totals, statuses)

    def _pair_next_round(self) -> list[Pairing]:
        round = self.round + 1
        seated: list[tuple[tuple[str, ...], str | None]]
        if self.settings.is_knockout:
            slots = [slot for slot in self.bracket() if slot.round == round and slot.seats]
            seated = [(slot.players, slot.id) for slot in slots]
        elif self.settings.format == SWISS:
            seated = [(players, None) for players in self._swiss_round(round)]
        else:
            seated = [(players, None) for players in self._league()] if round == 1 else []
        if seated:
            self.round = round
        return [Pairing(round, number, *table) for number, table in enumerate(seated, 1)]

    def _league(self) -> list[tuple[str, ...]]:
        if self.settings.format == GAUNTLET:
            return [(self.entrants[0], other) for other in self.entrants[1:]]
        # An empty seat would cost a whole table its games, so tables are seated without it.
        away = self._statuses(before_round=1) if self.settings.table > 2 else {}
        return round_robin([n for n in self.entrants if n not in away], self.settings.table)

    def _swiss_round(self, round: int) -> list[tuple[str, ...]]:
        rounds_after = self.settings.swiss_rounds(len(self.entrants)) - round
        if rounds_after < 0:
            return []
        standings = self._standings(self._statuses(before_round=round))
        points = {line.name: line.points for line in standings if line.status is None}
        if len(points) < 2:
            return []
        history = History(match.players for match in self._past)
        if self.settings.table > 2:
            return swiss_tables(list(points), points, history, self.settings.table)
        return swiss_pairs(list(points), points, history, rounds_after)
