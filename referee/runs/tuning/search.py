"""The search: which values to try in each round, given the results of earlier ones.

Each parameter has a centre and a spread, as shares of its range. A trial draws two sets of values
and plays them on one deal. A round's results give each parameter a slope and a curvature; the
curvature narrows the spread, and the centre takes a Newton step. docs/tuning.md has the reasons.

`verify` must draw the same values on any machine. So there is only arithmetic that IEEE 754 fixes:
no `**`, `log`, `exp`, numpy, or `sum` of floats, which differs between versions of Python.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from referee.base.seeds import Dice, derive
from referee.runs.tuning.parameter import Parameter, Values

_MOST_ROUNDS = 60
_FEWEST_TRIALS_IN_A_ROUND = 8
# Rounds are drawn this far ahead, so that no core waits for a round's last game.
_ROUNDS_AT_ONCE = 2
_FIRST_SPREAD = 0.25
_WIDEST_SPREAD = 0.3
_LEAST_WHOLE_SPREAD = 0.4  # in steps of 1, so that a whole value's neighbours are still tried
_STEP_RATE = 1.5
_NARROWING_RATE = 0.6  # lower, or a spread would close before its centre has crossed a long ridge
_OFFSET_SQUARES_VARIANCE = 1.4  # for `_offset`, whose own variance is 1
_PROBES_TO_HOLD = 4  # a parameter stays at its start after this many probes that changed no move
_MOST_PROBES = 40
_EFFECT_BAR = 6.0  # χ² with two degrees of freedom passes this once in 20 times


class Guess(NamedTuple):
    """Of one parameter, as shares of its range."""

    centre: float
    spread: float


class SearchTrial(NamedTuple):
    """Two sets of values to compare. Those of a probe differ in the one parameter `probed`."""

    first: Values
    second: Values
    offsets: Sequence[tuple[float, float]]  # for each parameter, in spreads from the centre
    probed: str | None = None


class TrialResult(NamedTuple):
    lead: float  # the first's mean points less the second's
    same_moves: bool | None  # None if forfeits leave that open


class SearchRound(NamedTuple):
    first_trial: int
    guesses: Sequence[Guess]  # that it was drawn from
    trials: Sequence[SearchTrial]


class Search:
    """Play the open `rounds` in any order, and `learn` from them in theirs."""

    def __init__(self, parameters: Sequence[Parameter], trials: int, seed: str) -> None:
        self.parameters = parameters
        self.rounds: dict[int, SearchRound] = {}  # those that are open, by number from 0
        self.round_count = max(1, min(_MOST_ROUNDS, trials // _FEWEST_TRIALS_IN_A_ROUND))
        self.guesses = list(map(_first_guess, parameters))
        self.history = [(0, self.guesses)]  # after each round, with the trials so far
        self.probes = dict.fromkeys((p.key for p in parameters), 0)  # that changed no move
        self.heeded: set[str] = set()  # the keys whose probe changed one
        self._trials, self._seed = trials, seed
        self._squared_leads, self._compared = 0.0, 0
        self._slopes = [0.0] * len(parameters)
        self._bends = [0.0] * len(parameters)
        self._probes_drawn = 0
        for number in range(_ROUNDS_AT_ONCE):
            self._open(number)

    def learn(self, results: Sequence[TrialResult]) -> None:
        """Close the earliest open round, given its trials' results, and open another."""
        number = min(self.rounds)
        played = self.rounds.pop(number)
        compared = []
        for trial, result in zip(played.trials, results, strict=True):
            if trial.probed is None:
                compared.append((result.lead, trial.offsets))
            elif result.same_moves:
                self.probes[trial.probed] += 1
            elif result.same_moves is not None:
                self.heeded.add(trial.probed)
        self._compared += len(compared)
        self._squared_leads += fsum(lead * lead for lead, _ in compared)
        self.guesses = [
            self._improved(index, drawn_from, [(lead, *each[index]) for lead, each in compared])
            for index, drawn_from in enumerate(played.guesses)
        ]
        self.history.append((played.first_trial + len(results), self.guesses))
        self._open(number + _ROUNDS_AT_ONCE)

    def best(self) -> dict[str, float]:
        """The centres. A parameter that nothing speaks for moving stays at its start."""
        return {
            p.key: p.value_at(guess.centre)
            if guess.centre != p.share_of(p.start) and not self.seems_ignored(p.key)
            else p.start
            for p, guess in zip(self.parameters, self.guesses, strict=True)
        }

    def seems_ignored(self, key: str) -> bool:
        is_unheeded = self.probes[key] > 0 and key not in self.heeded
        return is_unheeded and not self.has_effect(key, bar=3 * _EFFECT_BAR)

    def has_effect(self, key: str, bar: float = _EFFECT_BAR) -> bool:
        """Whether its values went with the results more than luck explains."""
        index = list(self.probes).index(key)
        slope, bend = self._slopes[index], self._bends[index]
        squares = slope * slope + bend * bend / _OFFSET_SQUARES_VARIANCE
        return squares > bar * 2 * self._squared_leads

    def _improved(
        self, index: int, drawn_from: Guess, results: Sequence[tuple[float, float, float]]
    ) -> Guess:
        """`results` has each trial's lead, and its two offsets in this parameter."""
        parameter, now = self.parameters[index], self.guesses[index]
        if not self._squared_leads:
            return now
        slope = fsum(lead * (a - b) for lead, a, b in results)
        bend = fsum(lead * (a * a - b * b) for lead, a, b in results)
        self._slopes[index] += slope
        self._bends[index] += bend
        if self.probes[parameter.key] >= _PROBES_TO_HOLD and self.seems_ignored(parameter.key):
            return _first_guess(parameter)
        # In units of the noise in all the trials, so that no game or budget needs its own rate.
        noise = sqrt(self._trials * self._squared_leads / self._compared)
        growth = now.spread / drawn_from.spread
        narrowing = -_NARROWING_RATE * bend / noise / _OFFSET_SQUARES_VARIANCE * growth * growth
        # Close to exp(narrowing), and positive whatever the luck.
        sharper = narrowing + sqrt(1 + narrowing * narrowing)
        spread = _spread(parameter, now.spread / sqrt(sharper))
        step = _STEP_RATE * slope / noise / 2 * spread * spread / drawn_from.spread
        return Guess(min(max(now.centre + step, 0.0), 1.0), spread)

    def _open(self, number: int) -> None:
        if number >= self.round_count:
            return
        first, end = (self._trials * n // self.round_count for n in (number, number + 1))
        dice = Dice(derive(self._seed, f"trials of round {number + 1}"))
        trials = [self._trial(dice) for _ in range(first, end)]
        doubted = [
            p
            for p in self.parameters
            if p.key not in self.heeded and self.probes[p.key] < _MOST_PROBES
        ]
        for place in range(min(len(doubted), len(trials) // 4)):
            key, _, low, high = doubted[self._probes_drawn % len(doubted)]
            self._probes_drawn += 1
            others = trials[place].first
            trials[place] = SearchTrial({**others, key: low}, {**others, key: high}, (), key)
        self.rounds[number] = SearchRound(first, self.guesses, trials)

    def _trial(self, dice: Dice) -> SearchTrial:
        offsets = [(_offset(dice), _offset(dice)) for _ in self.parameters]
        first, second = (
            {
                parameter.key: parameter.value_at(centre + spread * pair[side])
                for parameter, (centre, spread), pair in zip(
                    self.parameters, self.guesses, offsets, strict=True
                )
            }
            for side in (0, 1)
        )
        return SearchTrial(first, second, offsets)


def _first_guess(parameter: Parameter) -> Guess:
    return Guess(parameter.share_of(parameter.start), _spread(parameter, _FIRST_SPREAD))


def _spread(parameter: Parameter, wanted: float) -> float:
    least = _LEAST_WHOLE_SPREAD / (parameter.high - parameter.low) if parameter.is_whole else 0.001
    return max(min(wanted, _WIDEST_SPREAD), least)


def _offset(dice: Dice) -> float:
    """The difference of two even draws, scaled to a variance of 1."""
    one, other = divmod(dice.below(1 << 32), 1 << 16)
    return (one - other) / (1 << 16) * sqrt(6)
