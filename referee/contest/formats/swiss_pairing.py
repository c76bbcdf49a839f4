"""Chooses who meets in a Swiss round: bots with similar points, and no avoidable rematch.

Head to head, the pairs are a minimum-cost matching. Larger tables start from the order of the
standings, and then swap bots to avoid rematches. Nobody gets a second bye while that can be
avoided.
"""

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
TRIES_TO_FINISH = 12  # attempts to lay out the remaining rounds with no rematch
NEARBY_TABLES = 6  # how far up or down a bot may be swapped, at larger tables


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
        """Return how many matches two bots have played at the same table."""
        return self._met[bot].get(other, 0)

    def choose_byes(self, ranked: Sequence[str], count: int) -> list[str]:
        """Choose `count` bots to sit out: the lowest ranked of those with the fewest byes."""
        lowest_first = reversed(ranked)
        return sorted(lowest_first, key=self.byes.__getitem__)[:count]


def _ideal_order(ranked: Sequence[str], points: Mapping[str, float], table: int) -> list[str]:
    """Order the bots so that each run of `table` is a table, ignoring who has already met.

    Each group with equal points is dealt across its tables, so that its top half meets its bottom
    half. Bots that are left over join the next group down.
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
    """Pair a head-to-head round: the top pair first, and any bye last.

    `rounds_after` is how many rounds follow this one. They are kept free of rematches too, where
    that can be done.
    """
    byes = history.choose_byes(ranked, len(ranked) % 2)
    order = _ideal_order([name for name in ranked if name not in byes], points, 2) + byes
    graph = _PairingGraph(order, ranked, points, history)
    block = BLOCK
    while True:
        pairs = [pair for nodes in _blocks(graph.size, block) for pair in graph.best_pairs(nodes)]
        if 2 * block > graph.size or not any(graph.repeats(*pair) for pair in pairs):
            break
        block *= 2
    if graph.size < 2 * BLOCK:
        pairs = _look_ahead(graph, pairs, rounds_after)
    tables = [[order[node] for node in pair if node != graph.bye] for pair in pairs]
    return _sort_by_rank(tables, ranked)


def _sort_by_rank(tables: Iterable[Iterable[str]], ranked: Sequence[str]) -> list[tuple[str, ...]]:
    """Sort each table by rank, and the tables by their best bots, with byes last."""
    place = {name: index for index, name in enumerate(ranked)}
    seated = [tuple(sorted(table, key=place.__getitem__)) for table in tables]
    return sorted(seated, key=lambda table: (len(table) == 1, place[table[0]]))


class _PairingGraph:
    """The bots as nodes, numbered in their ideal order, and the cost of pairing any two.

    With an odd number of bots, an extra last node stands for the bye.
    """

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
        """Return how often the two have met, or if `b` is the bye, how many byes `a` has had."""
        if b == self.bye:
            return self.history.byes[self.order[a]]
        return self.history.meetings(self.order[a], self.order[b])

    def cost(self, a: int, b: int) -> int:
        """Return the cost of a pair, with each aim in its own range of bits.

        In order, the aims are: no rematch, leaders together, the bye to a low rank, close points,
        and close to the ideal order. Each outweighs all the later ones, summed over a whole round.
        """
        cost = self.repeats(a, b) << 104
        if self.leads[a] != self.leads[b]:
            cost += 1 << 92  # the leaders settle first place among themselves
        if b == self.bye:
            return cost + (self.from_bottom[self.order[a]] << 76)
        gap = self.halves[a] - self.halves[b]
        return cost + (gap * gap << 46) + ((b - a) << 26) + _tie_breaker(a, b) % (1 << 19)

    def best_pairs(self, nodes: range, barred: Pair | None = None) -> list[Pair]:
        """Return the cheapest way to pair these nodes, without using the pair `barred`."""
        allowed = [pair for pair in combinations(nodes, 2) if pair != barred]
        return _cheapest_matching(allowed, self.cost)


def _blocks(size: int, block: int) -> Iterator[range]:
    """Split the nodes into runs of `block`. The last run also takes the remainder."""
    starts = range(0, max(size - block, 0) + 1, block)
    for start in starts:
        yield range(start, size if start == starts[-1] else start + block)


def _tie_breaker(*numbers: int) -> int:
    """Hash some numbers, to make the best matching unique for every version of the solver."""
    return int.from_bytes(blake2b(b"%d " * len(numbers) % numbers, digest_size=4).digest())


def _cheapest_matching(allowed: Iterable[Pair], cost: Callable[[int, int], int]) -> list[Pair]:
    """Choose as many of the allowed pairs as can meet at once, at the least total cost."""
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


def _look_ahead(graph: _PairingGraph, best: list[Pair], rounds_after: int) -> list[Pair]:
    """Return `best`, or if it would force a later rematch, the nearest pairing that does not."""
    nodes = range(graph.size)
    unmet = {pair for pair in combinations(nodes, 2) if not graph.repeats(*pair)}
    opponents_left = min(sum(node in pair for pair in unmet) for node in nodes) if nodes else 0
    rounds_after = min(rounds_after, opponents_left - 1)
    if rounds_after < 1 or opponents_left > FEW_OPPONENTS_LEFT or not unmet.issuperset(best):
        return best
    for barred in (None, *reversed(best)):
        pairs = graph.best_pairs(nodes, barred) if barred else best
        if unmet.issuperset(pairs) and _find_rounds(unmet - set(pairs), graph.size, rounds_after):
            return pairs
    return _find_rounds(unmet, graph.size, rounds_after + 1) or best


def _find_rounds(unmet: set[Pair], size: int, rounds: int) -> list[Pair] | None:
    """Try to make `rounds` full rounds from the `unmet` pairs. Return the first, or None."""
    for attempt in range(TRIES_TO_FINISH):
        left, found = set(unmet), []
        for _ in range(rounds):
            pairs = _cheapest_matching(sorted(left), partial(_tie_breaker, attempt))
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
    """Seat a round at tables of three or more, top table first, with byes for those left over.

    New opponents matter more than similar points.
    """
    byes = history.choose_byes(ranked, len(ranked) % table)
    order = _ideal_order([name for name in ranked if name not in byes], points, table)
    tables = [order[start : start + table] for start in range(0, len(order), table)]
    _Swaps(points, history).improve(tables)
    return _sort_by_rank([*tables, *([name] for name in byes)], ranked)


class _Swaps:
    """Improves a round's tables by swapping bots between them."""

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
        """Make the best swap between two tables if it helps, and return whether it did.

        Nothing is tried unless the first table has a rematch.
        """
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
        """Price a bot's place at a table. Any rematch outweighs every difference in points."""
        level, meetings = self.level, self.history.meetings
        return sum(
            [
                (meetings(bot, other) ** 2 << 48) + (level[bot] - level[other]) ** 2
                for other in table
                if other != bot
            ]
        )
