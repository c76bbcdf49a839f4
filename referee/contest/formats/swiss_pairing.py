"""Swiss pairing: like scores meet, with no rematch or second bye while either can be avoided."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from hashlib import blake2b
from itertools import combinations, groupby

Pair = tuple[int, int]

# A large field is paired in blocks of neighbours in rank, which widen only if they force a rematch.
BLOCK = 64
# Only when few opponents are left can one round's pairing force a rematch in a later round.
FEW_OPPONENTS_LEFT = 7
TRIES_TO_FINISH = 12
NEARBY_TABLES = 6


class History:
    """How often bots have met, and how many byes each has had."""

    def __init__(self, tables: Iterable[Sequence[str]]) -> None:
        self.byes: Counter[str] = Counter()
        self._met: dict[str, Counter[str]] = defaultdict(Counter)
        for players in tables:
            self.byes[players[0]] += len(players) == 1
            for name in players:
                self._met[name].update(players)

    def meetings(self, bot: str, other: str) -> int:
        return self._met[bot].get(other, 0)

    def due_a_bye(self, ranked: Sequence[str], count: int) -> list[str]:
        """The lowest ranked of those with the fewest byes."""
        lowest_first = reversed(ranked)
        return sorted(lowest_first, key=self.byes.__getitem__)[:count]


def ideal_order(ranked: Sequence[str], points: Mapping[str, float], table: int) -> list[str]:
    """The field in an order where each run of `table` bots is a table, if nobody has met.

    Each score group is dealt across its tables, so that its top half meets its bottom half.
    Those left over float down to the next group.
    """
    order: list[str] = []
    for _, bots in groupby(ranked, key=points.__getitem__):
        group = list(bots)
        joining = -len(order) % table
        order += group[:joining]
        group = group[joining:]
        tables = len(group) // table
        order += [name for at in range(tables) for name in group[at : tables * table : tables]]
        order += group[tables * table :]
    return order


def swiss_pairs(
    ranked: Sequence[str], points: Mapping[str, float], history: History, rounds_after: int
) -> list[tuple[str, ...]]:
    """A round's pairs from the top down, each led by its higher rank, and then any bye."""
    resting = history.due_a_bye(ranked, len(ranked) % 2)
    order = ideal_order([name for name in ranked if name not in resting], points, 2) + resting
    field = _Field(order, ranked, points, history)
    block = BLOCK
    while True:
        pairs = [pair for nodes in _blocks(field.size, block) for pair in field.best_pairs(nodes)]
        if 2 * block > field.size or not any(field.repeats(*pair) for pair in pairs):
            break
        block *= 2
    if field.size < 2 * BLOCK:
        pairs = _looking_ahead(field, pairs, rounds_after)
    tables = [[order[node] for node in pair if node != field.bye] for pair in pairs]
    return from_the_top(tables, ranked)


def from_the_top(tables: Iterable[Iterable[str]], ranked: Sequence[str]) -> list[tuple[str, ...]]:
    place = {name: index for index, name in enumerate(ranked)}
    seated = [tuple(sorted(table, key=place.__getitem__)) for table in tables]
    return sorted(seated, key=lambda table: (len(table) == 1, place[table[0]]))


class _Field:
    """Bots as nodes, numbered in their ideal order. In an odd field the last node is the bye."""

    def __init__(
        self, order: list[str], ranked: Sequence[str], points: Mapping[str, float], history: History
    ) -> None:
        self.order, self.history = order, history
        self.bye = len(order)
        self.size = len(order) + len(order) % 2
        self.halves = [round(2 * points[name]) for name in order]
        self.leads = [points[name] == points[ranked[0]] for name in order] + [False]
        self.from_bottom = {name: index for index, name in enumerate(reversed(ranked))}

    def repeats(self, a: int, b: int) -> int:
        if b == self.bye:
            return self.history.byes[self.order[a]]
        return self.history.meetings(self.order[a], self.order[b])

    def cost(self, a: int, b: int) -> int:
        """Each shift outweighs all that follow it, summed over a whole round."""
        cost = self.repeats(a, b) << 104
        if self.leads[a] != self.leads[b]:
            cost += 1 << 92  # the leaders settle first place among themselves
        if b == self.bye:
            return cost + (self.from_bottom[self.order[a]] << 76)
        gap = self.halves[a] - self.halves[b]
        return cost + (gap * gap << 46) + ((b - a) << 26) + _noise(a, b) % (1 << 19)

    def best_pairs(self, nodes: range, barred: Pair | None = None) -> list[Pair]:
        allowed = [pair for pair in combinations(nodes, 2) if pair != barred]
        return _cheapest_matching(allowed, self.cost)


def _blocks(size: int, block: int) -> Iterator[range]:
    """Runs of `block` nodes. The last one also takes the remainder."""
    starts = range(0, max(size - block, 0) + 1, block)
    for start in starts:
        yield range(start, size if start == starts[-1] else start + block)


def _noise(*numbers: int) -> int:
    """Makes the best matching unique, so that no version of the solver can choose another."""
    return int.from_bytes(blake2b(b"%d " * len(numbers) % numbers, digest_size=4).digest())


def _cheapest_matching(allowed: Iterable[Pair], cost: Callable[[int, int], int]) -> list[Pair]:
    """As many of the allowed pairs as can meet at once, at the least total cost."""
    import rustworkx

    edges = [(a, b, cost(a, b)) for a, b in allowed]
    if not edges:
        return []
    first, dearest = min(edge[0] for edge in edges), max(edge[2] for edge in edges)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [(a - first, b - first, dearest + 1 - price) for a, b, price in edges]
    )
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair) + first, max(pair) + first) for pair in found)


def _looking_ahead(field: _Field, best: list[Pair], rounds_after: int) -> list[Pair]:
    """`best`, or the nearest thing to it that lets the later rounds do without a rematch too."""
    nodes = range(field.size)
    unmet = {pair for pair in combinations(nodes, 2) if not field.repeats(*pair)}
    opponents_left = min(sum(node in pair for pair in unmet) for node in nodes) if nodes else 0
    rounds_after = min(rounds_after, opponents_left - 1)
    if rounds_after < 1 or opponents_left > FEW_OPPONENTS_LEFT or not unmet.issuperset(best):
        return best
    for barred in (None, *reversed(best)):
        pairs = field.best_pairs(nodes, barred) if barred else best
        if unmet.issuperset(pairs) and _a_way_on(unmet - set(pairs), field.size, rounds_after):
            return pairs
    return _a_way_on(unmet, field.size, rounds_after + 1) or best


def _a_way_on(unmet: set[Pair], size: int, rounds: int) -> list[Pair] | None:
    """The first of `rounds` rounds made only of `unmet` pairs, if a few tries find them."""
    for attempt in range(TRIES_TO_FINISH):
        left, found = set(unmet), []
        for _ in range(rounds):
            pairs = _cheapest_matching(sorted(left), partial(_noise, attempt))
            if 2 * len(pairs) < size:
                break
            found.append(pairs)
            left.difference_update(pairs)
        else:
            return found[0]
    return None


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
