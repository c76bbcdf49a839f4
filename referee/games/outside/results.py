"""Reads a game's result from what its runner printed, in each form that `result` can name.

A runner may repeat a bot's words, such as its name or a bad move. So every form is also given what
the bots wrote, and passes over a result that came from one of them.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isfinite
from typing import Any, NamedTuple

from referee.base.text import plural, quote
from referee.games.scores import round_score

_JSON_START = re.compile(r"^[ \t]*(?=[{\[])", re.MULTILINE)
_MOST_JSON_TRIES = 5000
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")
_LARGEST_NUMBER = 1e18


class Verdict(NamedTuple):
    """A program's own result, by seat. A higher merit is a better place."""

    merits: Sequence[float]
    scores: Sequence[float] | None = None
    faults: Sequence[object] = ()  # true for a seat that the program found at fault


class NoResult(Exception):
    """The output holds no result. `forgers` are the seats whose bots wrote one."""

    def __init__(self, problem: str, forgers: Sequence[int] = ()) -> None:
        super().__init__(problem)
        self.forgers = forgers


class JsonPaths(NamedTuple):
    """A result in JSON. Each path has keys joined by dots, and `*` stands for every seat."""

    ranks: str = ""
    scores: str = ""
    errors: str = ""

    def read(self, output: str, said: Sequence[str]) -> Verdict:
        """Read the last JSON value that has the main path. `said` is what each bot wrote."""
        main, forgers = self.ranks or self.scores, set[int]()
        squeezed = ["".join(text.split()) for text in said]
        for text, value in _json_values_from_last(output):
            if not isinstance(_follow(value, main), list):
                continue
            # A list alone may well be an honest move too.
            words = "".join(text.split()) if isinstance(value, dict) else None
            writers = {seat for seat, own in enumerate(squeezed) if words and words in own}
            if not writers:
                return self._verdict(value, len(said))
            forgers |= writers
        raise NoResult(f"printed no JSON with a list at {quote(main)}", sorted(forgers))

    def _verdict(self, value: Any, players: int) -> Verdict:
        ranks, scores, errors = (_by_seat(value, path, players) for path in self)
        points = scores and [_number(score, self.scores) for score in scores]
        merits = [-_number(rank, self.ranks) for rank in ranks] if ranks else points
        return Verdict(merits or (), points, errors or ())


class ScoreLines(NamedTuple):
    """A result that is each seat's score, alone on a line. A negative score is a fault."""

    def read(self, output: str, said: Sequence[str]) -> Verdict:
        """Read the first whole numbers. `said` is what each bot wrote."""
        lines = [line.strip() for line in output.split("\n")]
        scores = _whole_numbers(lines)
        # A score may equal a move by chance. So lines are taken for a bot's only if they repeat all
        # that it wrote, and if there are enough scores without them.
        for text in said:
            rest = _without([line.strip() for line in text.splitlines()], lines)
            if len(others := _whole_numbers(rest)) >= len(said):
                lines, scores = rest, others
        if len(scores := scores[: len(said)]) < len(said):
            raise NoResult(f"printed {plural(len(scores), 'score')} for {len(said)} seats")
        return Verdict(scores, scores, [score < 0 for score in scores])


class Pattern(NamedTuple):
    """A result that is one match of a regular expression for each seat."""

    pattern: str  # with the groups `seat`, and `rank` or `score`

    def read(self, output: str, said: Sequence[str]) -> Verdict:
        """Read the matches, in order of seat. `said` is what each bot wrote."""
        matches = list(re.finditer(self.pattern, output.replace("\r\n", "\n"), re.MULTILINE))
        surplus, kept = len(matches) - len(said), []
        for found in matches:
            if surplus > 0 and any(found[0].strip() in text for text in said):
                surplus -= 1
            else:
                kept.append(found.groupdict())
        by_seat = {_number(groups["seat"], "seat"): groups for groups in kept}
        if not len(kept) == len(by_seat) == len(said):
            found_for = f"{plural(len(kept), 'match', 'matches')} of its `result` pattern"
            raise NoResult(f"printed {found_for}, and not one for each of {len(said)} seats")
        rows = [by_seat[seat] for seat in sorted(by_seat)]
        scores = [_number(row["score"], "score") for row in rows if "score" in row]
        ranks = [-_number(row["rank"], "rank") for row in rows if "rank" in row]
        return Verdict(ranks or scores, scores or None)


ResultForm = JsonPaths | ScoreLines | Pattern


def _json_values_from_last(output: str) -> Iterator[tuple[str, Any]]:
    """Yield the text and the value of each object or list that begins a line, the last first."""
    starts = [found.end() for found in _JSON_START.finditer(output)]
    decode = json.JSONDecoder().raw_decode
    for start in reversed(starts[-_MOST_JSON_TRIES:]):
        with suppress(ValueError, RecursionError):
            value, end = decode(output, start)
            yield output[start:end], value


def _follow(value: Any, path: str) -> Any:
    """Return what a path leads to within a JSON value, or None."""
    if not path:
        return value
    key, _, rest = path.partition(".")
    if isinstance(value, list):
        value = {str(place): item for place, item in enumerate(value)}
    if not isinstance(value, dict):
        return None
    if key != "*":
        return _follow(value.get(key), rest)
    keys = sorted(value, key=int) if all(map(_WHOLE_NUMBER.fullmatch, value)) else list(value)
    return [_follow(value[each], rest) for each in keys]


def _by_seat(value: Any, path: str, players: int) -> list[Any] | None:
    found = _follow(value, path) if path else None
    if found is not None and not (isinstance(found, list) and len(found) == players):
        raise NoResult(f"printed {quote(found)} as {path}, and not one for each of {players} seats")
    return found


def _number(value: Any, what: str) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if isfinite(number := float(value)) and abs(number) <= _LARGEST_NUMBER:
            return round_score(number)
    raise NoResult(f"printed {quote(value)} as {what}, which is not a number")


def _whole_numbers(lines: Sequence[str]) -> list[int]:
    return [int(line) for line in lines if _WHOLE_NUMBER.fullmatch(line)]


def _without(repeated: Sequence[str], lines: Sequence[str]) -> list[str]:
    """Return `lines` without the `repeated` ones, but only if it has them all, in order."""
    rest, found = [], 0
    for line in lines:
        if found < len(repeated) and line == repeated[found]:
            found += 1
        else:
            rest.append(line)
    return rest if found == len(repeated) else list(lines)
