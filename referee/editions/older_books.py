"""How referee 0.2 read a PGN book: it kept each position, and not the moves that led to it."""

from referee.games.chess import Chess
from referee.runs.deals.pool import DealPool, NamedDeal


def without_openings(pool: DealPool) -> DealPool:
    """Return the pool that 0.2 made of the same files."""
    named = map(pool.__getitem__, range(pool.count))
    return DealPool.of(
        NamedDeal(name, {key: deal[key] for key in deal if key not in Chess.history_keys})
        for name, deal in named
    )
