"""How earlier releases made a pool of a chess book, so that their runs know the same files again.

They read a book whole, however large. Of a PGN, 0.2 kept each position and not the moves to it.
"""

from referee.games.chess import Chess
from referee.runs.deals.books import BookPool
from referee.runs.deals.pool import DealPool, NamedDeal, distinct_deals


def as_it_was_kept(pool: DealPool, kept: DealPool) -> DealPool:
    """Return the pool in the form in which a run `kept` it, if it has the same deals."""
    if isinstance(pool, BookPool):
        pool = DealPool.of(distinct_deals(map(pool.__getitem__, range(pool.count)), Chess(), set()))
    if pool != kept and pool.count == kept.count and kept == (bare := _without_openings(pool)):
        return bare
    return pool


def _without_openings(pool: DealPool) -> DealPool:
    named = map(pool.__getitem__, range(pool.count))
    return DealPool.of(
        NamedDeal(name, {key: deal[key] for key in deal if key not in Chess.history_keys})
        for name, deal in named
    )
