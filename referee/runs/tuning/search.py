"""A tuning's search, which chooses each round's values from the results of earlier rounds.

Each parameter has a centre and a spread, as shares of its range. A trial plays two draws of values
against each other on one deal. A round's results give each parameter a slope and a curvature; the
curvature narrows the spread, and the centre takes a Newton step. docs/statistics.md has more.

A few trials are probes, which play the two ends of one parameter's range against each other to see
whether the bot reads that parameter at all.

`verify` must draw the same values on any machine. So this module uses only arithmetic whose
result IEEE 754 fixes: no `**`, `log`, `exp` or numpy, and no `sum` of floats, which differs between
versions of Python.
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
# Lower than the step rate, or a spread would close before its centre had crossed a long ridge.
_NARROWING_RATE = 0.6
_OFFSET_SQUARES_VARIANCE = 1.4  # for `_draw_offset`, whose own variance is 1
_PROBES_TO_HOLD = 4  # a parameter stays at its start after this many probes that changed no move
_MOST_PROBES = 40
_EFFECT_BAR = 6.0  # χ² with two degrees of freedom passes this once in 20 times


class Guess(NamedTuple):
    """Where the search is looking for one parameter's best value, in shares of its range."""

    centre: float
    spread: float


class Trial(NamedTuple):
    """Two draws of values, to be played against each other on one deal."""

    first: Values
    second: Values
    offsets: Sequence[tuple[float, float]]  # for each parameter, in spreads from the centre
    probed: str | None = None  # for a probe, the only key whose values differ


class TrialResult(NamedTuple):
    """How a trial's games went."""

    lead: float  # the first's mean points less the second's
    same_moves: bool | None  # whether both played alike; None if forfeits hide that


class Round(NamedTuple):
    """Trials that are drawn together, and learned from together."""

    first_trial: int  # counted over the whole search, from 0
    guesses: Sequence[Guess]  # the guesses that its values were drawn from
    trials: Sequence[Trial]


class Search:
    """The state of a search. Play the open `rounds` in any order, but `learn` from them in turn."""

    def __init__(self, parameters: Sequence[Parameter], trials: int, seed: str) -> None:
        self.parameters = parameters
        self.rounds: dict[int, Round] = {}  # the open rounds, by number from 0
        self.round_count = max(1, min(_MOST_ROUNDS, trials // _FEWEST_TRIALS_IN_A_ROUND))
        self.guesses = list(map(_first_guess, parameters))
        self.history = [(0, self.guesses)]  # the trials so far and the guesses, round by round
        self.probes = dict.fromkeys((p.key for p in parameters), 0)  # probes that changed no move
        self.keys_read: set[str] = set()  # the keys for which a probe changed a move
        self._trials, self._seed = trials, seed
        self._squared_leads, self._compared = 0.0, 0
        self._slopes = [0.0] * len(parameters)
        self._curvatures = [0.0] * len(parameters)
        self._probes_drawn = 0
        for number in range(_ROUNDS_AT_ONCE):
            self._open_round(number)

    def learn(self, results: Sequence[TrialResult]) -> None:
        """Update the guesses from the results of the earliest open round, and open another."""
        number = min(self.rounds)
        played = self.rounds.pop(number)
        compared = []
        for trial, result in zip(played.trials, results, strict=True):
            if trial.probed is None:
                compared.append((result.lead, trial.offsets))
            elif result.same_moves:
                self.probes[trial.probed] += 1
            elif result.same_moves is not None:
                self.keys_read.add(trial.probed)
        self._compared += len(compared)
        self._squared_leads += fsum(lead * lead for lead, _ in compared)
        self.guesses = [
            self._next_guess(index, drawn_from, [(lead, *each[index]) for lead, each in compared])
            for index, drawn_from in enumerate(played.guesses)
        ]
        self.history.append((played.first_trial + len(results), self.guesses))
        self._open_round(number + _ROUNDS_AT_ONCE)

    def best(self) -> dict[str, float]:
        """Return the best values so far, which are the centres of the guesses.

        A parameter whose centre has not moved, or that the bot seems to ignore, keeps its exact
        starting value.
        """
        return {
            p.key: p.value_at(guess.centre)
            if guess.centre != p.share_of(p.start) and not self.seems_ignored(p.key)
            else p.start
            for p, guess in zip(self.parameters, self.guesses, strict=True)
        }

    def seems_ignored(self, key: str) -> bool:
        """Whether a key has been probed, never changed a move, and has no strong effect either."""
        never_changed_a_move = self.probes[key] > 0 and key not in self.keys_read
        return never_changed_a_move and not self.has_effect(key, bar=3 * _EFFECT_BAR)

    def has_effect(self, key: str, bar: float = _EFFECT_BAR) -> bool:
        """Whether the results depended on this key's values more than luck would explain."""
        index = list(self.probes).index(key)
        slope, curvature = self._slopes[index], self._curvatures[index]
        squares = slope * slope + curvature * curvature / _OFFSET_SQUARES_VARIANCE
        return squares > bar * 2 * self._squared_leads

    def _next_guess(
        self, index: int, drawn_from: Guess, results: Sequence[tuple[float, float, float]]
    ) -> Guess:
        """Work out one parameter's new guess from a round.

        `results` has each trial's lead, and its two offsets in this parameter.
        """
        parameter, now = self.parameters[index], self.guesses[index]
        if not self._squared_leads:
            return now
        slope = fsum(lead * (a - b) for lead, a, b in results)
        curvature = fsum(lead * (a * a - b * b) for lead, a, b in results)
        self._slopes[index] += slope
        self._curvatures[index] += curvature
        if self.probes[parameter.key] >= _PROBES_TO_HOLD and self.seems_ignored(parameter.key):
            return _first_guess(parameter)
        # Steps are scaled by the noise of all the trials, so one rate suits every game and budget.
        noise = sqrt(self._trials * self._squared_leads / self._compared)
        growth = now.spread / drawn_from.spread
        narrowing = (
            -_NARROWING_RATE * curvature / noise / _OFFSET_SQUARES_VARIANCE * growth * growth
        )
        # Close to exp(narrowing), and positive whatever the luck.
        sharper = narrowing + sqrt(1 + narrowing * narrowing)
        spread = _clamp_spread(parameter, now.spread / sqrt(sharper))
        step = _STEP_RATE * slope / noise / 2 * spread * spread / drawn_from.spread
        return Guess(min(max(now.centre + step, 0.0), 1.0), spread)

    def _open_round(self, number: int) -> None:
        """Draw a round's trials. Up to a quarter are probes of keys not yet seen to be read."""
        if number >= self.round_count:
            return
        first, end = (self._trials * n // self.round_count for n in (number, number + 1))
        dice = Dice(derive(self._seed, f"trials of round {number + 1}"))
        trials = [self._draw_trial(dice) for _ in range(first, end)]
        to_probe = [
            p
            for p in self.parameters
            if p.key not in self.keys_read and self.probes[p.key] < _MOST_PROBES
        ]
        for place in range(min(len(to_probe), len(trials) // 4)):
            key, _, low, high = to_probe[self._probes_drawn % len(to_probe)]
            self._probes_drawn += 1
            others = trials[place].first
            trials[place] = Trial({**others, key: low}, {**others, key: high}, (), key)
        self.rounds[number] = Round(first, self.guesses, trials)

    def _draw_trial(self, dice: Dice) -> Trial:
        offsets = [(_draw_offset(dice), _draw_offset(dice)) for _ in self.parameters]
        first, second = (
            {
                parameter.key: parameter.value_at(centre + spread * pair[side])
                for parameter, (centre, spread), pair in zip(
                    self.parameters, self.guesses, offsets, strict=True
                )
            }
            for side in (0, 1)
        )
        return Trial(first, second, offsets)


def _first_guess(parameter: Parameter) -> Guess:
    return Guess(parameter.share_of(parameter.start), _clamp_spread(parameter, _FIRST_SPREAD))


def _clamp_spread(parameter: Parameter, wanted: float) -> float:
    """Keep a spread within its limits."""
    least = _LEAST_WHOLE_SPREAD / (parameter.high - parameter.low) if parameter.is_whole else 0.001
    return max(min(wanted, _WIDEST_SPREAD), least)


def _draw_offset(dice: Dice) -> float:
    """Draw an offset with mean 0 and variance 1, as the difference of two uniform draws."""
    one, other = divmod(dice.below(1 << 32), 1 << 16)
    return (one - other) / (1 << 16) * sqrt(6)
