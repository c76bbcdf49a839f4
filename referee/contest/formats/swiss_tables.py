"""Swiss rounds at tables of three or more: fresh opponents first, then like scores."""

from collections.abc import Mapping, Sequence

from referee.contest.formats.swiss_pairing import History, from_the_top, ideal_order

NEARBY_TABLES = 6


def swiss_tables(
    ranked: Sequence[str], points: Mapping[str, float], history: History, table: int
) -> list[tuple[str, ...]]:
    """A round's full tables from the top down, and then a bye for each bot left over."""
    resting = history.due_a_bye(ranked, len(ranked) % table)
    order = ideal_order([name for name in ranked if name not in resting], points, table)
    tables = [order[start : start + table] for start in range(0, len(order), table)]
    _Swaps(points, history).improve(tables)
    return from_the_top([*tables, *([name] for name in resting)], ranked)


class _Swaps:
    def __init__(self, points: Mapping[str, float], history: History) -> None:
        # Whole numbers, so that rounding can never make a swap look like a gain for ever.
        self.level = {name: round(100 * value) for name, value in points.items()}
        self.history = history

    def improve(self, tables: list[list[str]]) -> None:
        """Swap bots between nearby tables until no swap helps."""
        unsettled = set(range(len(tables)))
        while unsettled:
            changed = set()
            for index in sorted(unsettled):
                last = min(index + NEARBY_TABLES, len(tables) - 1)
                for near in range(max(0, index - NEARBY_TABLES), last + 1):
                    if near != index and self._swap(tables[index], tables[near]):
                        changed |= {index, near}
            unsettled = changed

    def _swap(self, one: list[str], two: list[str]) -> bool:
        """Make the best swap between two tables, if it helps. Only a rematch is worth one."""
        if not any(self.history.meetings(a, b) for at, a in enumerate(one) for b in one[:at]):
            return False
        leaving_one = [self._cost(bot, two) - self._cost(bot, one) for bot in one]
        leaving_two = [self._cost(bot, one) - self._cost(bot, two) for bot in two]
        change, i, j = min(
            (leaving_one[i] + leaving_two[j] - 2 * self._cost(a, [b]), -i, j)
            for i, a in enumerate(one)
            for j, b in enumerate(two)
        )
        if change < 0:
            one[-i], two[j] = two[j], one[-i]
        return change < 0

    def _cost(self, bot: str, table: list[str]) -> int:
        level, meetings = self.level, self.history.meetings
        return sum(
            [
                (meetings(bot, other) ** 2 << 48) + (level[bot] - level[other]) ** 2
                for other in table
                if other != bot
            ]
        )
