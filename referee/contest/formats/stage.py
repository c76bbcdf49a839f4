"""Takes one stage from its entrants to its standings, a round at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from referee.contest.formats.bracket import Slot
from referee.contest.formats.interface import Format
from referee.contest.formats.match import (
    Absence,
    GameResult,
    LateEntry,
    Match,
    Pairing,
    Regrade,
    judge_match,
)
from referee.contest.formats.standings import Progress, Standing
from referee.runs.sets import Neighbours

# Looks up a pairing's finished games, by number.
LoggedGames = Callable[[Pairing], Mapping[int, GameResult]]


class Stage:
    """A stage in progress: it pairs each round, and judges its matches as results come in.

    `entrants` are in seeding order. `neighbours` carries over from the earlier stages, so that the
    order round a table keeps changing. `late` is in the order that the bots were admitted.
    """

    def __init__(
        self,
        settings: Format,
        entrants: Sequence[str],
        absences: Iterable[Absence] = (),
        neighbours: Neighbours | None = None,
        late: Sequence[LateEntry] = (),
        regrades: Sequence[Regrade] = (),
    ) -> None:
        self.settings = settings
        self.entrants = (*entrants, *(entry.name for entry in late))
        self.late = late
        self._regrades = regrades
        self.round = 0  # the round in play, or else the last one played
        self.current: list[Match] = []  # that round's matches, until all of them are over
        self.too_few = False  # True if it ended early because too few bots were left for a table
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
        """Whether the last round is over."""
        return not self._pairings

    @property
    def matches(self) -> list[Match]:
        """Every match so far, including those of the round in play."""
        return self._past + self.current

    def catch_up(self, logged: LoggedGames, last_round: int | None = None) -> None:
        """Take in results and pair further rounds, until games are due or the stage is over.

        With `last_round`, results of later rounds are not taken in.
        """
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

    def standings(self, last_round: int | None = None) -> list[Standing]:
        """Rank the entrants by their results so far, or up to `last_round`, best first."""
        progress = self._progress()
        if last_round is not None:
            matches = [match for match in progress.matches if match.round <= last_round]
            progress = replace(progress, matches=matches)
        return self.settings.standings(progress)

    def counting_matches(self) -> Sequence[Match]:
        """Return the matches that count for the standings, with disqualified bots struck out."""
        return self._progress().counting

    def bracket(self) -> list[Slot]:
        """Return the bracket, filled in so far. It is empty unless the stage is a knockout."""
        return self.settings.bracket(self._progress())

    def _judge(self, pairing: Pairing, logged: LoggedGames) -> Match:
        """Judge one match, in which a bot that has left loses its remaining games by walkover."""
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
        if played := self._replaced_games(pairing):  # it stays as it was, even if `games` rises
            return judge_match(pairing, len(played), lambda _: 0, logged(pairing), absences)
        match = judge_match(
            pairing, settings.games, settings.next_length, logged(pairing), absences
        )
        return (
            match
            if match.due or match.is_bye
            else settings.decide_winner(match, absences, self._seeds)
        )

    def _replaced_games(self, pairing: Pairing) -> Collection[int]:
        """Return the games that a match had when a regrade replaced it, if one has."""
        for name, round, played in self._regrades:
            if name in pairing.players and round > pairing.round:
                return played.get(pairing.number, ())
        return ()

    def _progress(self, before_round: int | None = None) -> Progress:
        """Describe the stage for its format.

        `before_round` leaves out the rulings and late entries that came after that round was
        paired, so that they cannot change its pairings.
        """
        statuses = {}
        for name, absences in self._absences.items():
            if before_round is not None:
                absences = [absence for absence in absences if absence.precedes(before_round)]
            if absences:
                is_disqualified = any(absence.disqualified for absence in absences)
                statuses[name] = "disqualified" if is_disqualified else "withdrawn"
        late = [entry for entry in self.late if before_round is None or entry.round <= before_round]
        to_come = {entry.name for entry in self.late if entry not in late}
        entrants = [name for name in self.entrants if name not in to_come]
        return Progress(entrants, self.matches, statuses, late, self._regrades)

    def _pair_next_round(self) -> list[Pairing]:
        settings, round = self.settings, self.round + 1
        progress = self._progress(before_round=round)
        matchups = settings.pair(progress, round)
        if matchups:
            self.round = round
        elif (left := len(progress.present)) > 1 and settings.table_for(left) is None:
            self.too_few = round == 1 or round <= settings.size(len(self.entrants)).rounds
        return [
            Pairing(round, number, players, slot, self._neighbours.seat(players))
            for number, (players, slot) in enumerate(matchups, 1)
        ]
