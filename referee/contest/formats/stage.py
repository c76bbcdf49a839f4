"""Takes one stage from its entrants to its standings, a round at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from referee.contest.formats.bracket import Slot
from referee.contest.formats.interface import Format
from referee.contest.formats.match import (
    Absence,
    GameResult,
    LateEntry,
    Match,
    Pairing,
    judge_match,
)
from referee.contest.formats.standings import Progress, Standing
from referee.runs.sets import Neighbours

# A pairing's finished games, by number.
Logged = Callable[[Pairing], Mapping[int, GameResult]]


class Stage:
    """A stage as far as its results reach. `entrants` are in seeding order."""

    def __init__(
        self,
        settings: Format,
        entrants: Sequence[str],
        absences: Iterable[Absence] = (),
        neighbours: Neighbours | None = None,  # from the stages before
        late: Sequence[LateEntry] = (),  # in the order admitted
    ) -> None:
        self.settings = settings
        self.entrants = (*entrants, *(entry.name for entry in late))
        self.late = late
        self.round = 0  # the one in play, or the last
        self.current: list[Match] = []  # that round's matches, until all of them are over
        self.too_few = False  # it ended early, as those left could not fill a table
        self._past: list[Match] = []
        self._seeds = {name: seed for seed, name in enumerate(self.entrants)}
        self._neighbours = neighbours or Neighbours()
        self._absences: dict[str, list[Absence]] = defaultdict(list)
        for absence in absences:
            if absence.name in self._seeds:
                self._absences[absence.name].append(absence)
        self._pairings = self._pair_next_round()

    @property
    def finished(self) -> bool:
        return not self._pairings

    @property
    def matches(self) -> list[Match]:
        return self._past + self.current

    def catch_up(self, logged: Logged, last_round: int | None = None) -> None:
        """Take in results and pair further rounds, until games are due or the stage is over."""
        while self._pairings and (last_round is None or self.round <= last_round):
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
        return self.settings.standings(self._progress())

    def counting_matches(self) -> Sequence[Match]:
        """The matches as the standings see them, without disqualified bots."""
        return self._progress().counting

    def bracket(self) -> list[Slot]:
        return self.settings.bracket(self._progress())

    def _judge(self, pairing: Pairing, logged: Logged) -> Match:
        absences = [
            absence
            for name in pairing.players
            for absence in self._absences.get(name, ())
            if absence.round <= pairing.round
        ]
        for entry in self.late:
            if entry.name in pairing.players:
                gone = (name for name in pairing.players if name in entry.gone)
                absences += (Absence(name, False, pairing.round) for name in gone)
        settings = self.settings
        match = judge_match(
            pairing, settings.games, settings.extra_games, logged(pairing), absences
        )
        return match if match.due or match.is_bye else settings.settle(match, absences, self._seeds)

    def _progress(self, before_round: int | None = None) -> Progress:
        statuses = {}
        for name, absences in self._absences.items():
            if before_round is not None:
                absences = [absence for absence in absences if absence.precedes(before_round)]
            if absences:
                banned = any(absence.disqualified for absence in absences)
                statuses[name] = "disqualified" if banned else "withdrawn"
        late = [entry for entry in self.late if before_round is None or entry.round <= before_round]
        to_come = {entry.name for entry in self.late if entry not in late}
        entrants = [name for name in self.entrants if name not in to_come]
        return Progress(entrants, self.matches, statuses, late)

    def _pair_next_round(self) -> list[Pairing]:
        settings, round = self.settings, self.round + 1
        progress = self._progress(before_round=round)
        lineups = settings.pair(progress, round)
        if lineups:
            self.round = round
        elif (left := len(progress.present)) > 1 and settings.table_for(left) is None:
            self.too_few = round == 1 or round <= settings.size(len(self.entrants)).rounds
        return [
            Pairing(round, number, players, slot, self._neighbours.seat(players))
            for number, (players, slot) in enumerate(lineups, 1)
        ]
