"""Reads and checks a map."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from referee.base.text import plural, quote
from referee.games import ImpossibleDeal

# Every square may take a turn, and a game has at most 100,000.
LONGEST_SIDE = 200
_STRAY = re.compile(r"[^#.0-9]")
_START = re.compile(r"[0-9]")


def read_map(lines: Iterable[str]) -> tuple[int, list[str]]:
    """The line of the first row, and the rows. Blank lines and margins are no part of a map."""
    rows: dict[int, str] = {}
    filled = ((number, row) for number, row in enumerate(map(str.strip, lines), 1) if row)
    # One row or square too many is enough to refuse the map.
    for number, row in islice(filled, LONGEST_SIDE + 1):
        rows[number] = row
        if len(row) > LONGEST_SIDE:
            break
    if not rows:
        raise ImpossibleDeal("the map is empty")
    numbers, found = list(rows), list(rows.values())
    for index, problem in _problems(found):
        raise ImpossibleDeal(problem, line=numbers[index])
    return numbers[0], found


def checked_rows(rows: object, players: int) -> list[str]:
    if isinstance(rows, str):
        rows = rows.split()
    if not (rows and isinstance(rows, list) and all(isinstance(row, str) and row for row in rows)):
        raise ImpossibleDeal('rows should be a list of rows in quotes, such as "0.#.1"', "rows")
    for index, problem in _problems(rows):
        raise ImpossibleDeal(f"in row {index + 1}, {problem}", "rows")
    squares = "".join(rows)
    for seat in range(players):
        if str(seat) not in squares:
            raise ImpossibleDeal(
                f"the map has no start for seat {seat};"
                f" a table of {players} needs the digits 0 to {players - 1}",
                "rows",
            )
    return rows


def _problems(rows: Sequence[str]) -> Iterator[tuple[int, str]]:
    """What is wrong at any table, after the index of its row."""
    for index, row in enumerate(rows):
        if stray := _STRAY.search(row):
            found = f"column {stray.start() + 1} holds {quote(stray[0])}"
            yield index, f"{found}; a square is # for a wall, . if free, or a seat's digit"
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    starts: set[str] = set()
    for index, row in enumerate(rows):
        if len(row) != width:
            yield index, f"the row has {plural(len(row), 'square')}, and others have {width:,}"
        if index == LONGEST_SIDE or width > LONGEST_SIDE:
            yield index, f"a map has at most {LONGEST_SIDE} squares each way"
        for seat in _START.findall(row):
            if seat in starts:
                yield index, f"seat {seat} has a second start"
            starts.add(seat)
