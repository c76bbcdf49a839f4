"""The sums behind "who is stronger, and how sure is that?".

Match statistics take `pairs`: how many duplicate pairs gave the first bot 0, ½, 1, 1½ and 2 points.
"""

from referee.stats.elo import Estimate, bounded_estimate, estimate, stronger
from referee.stats.rating import Rating, Sample, ratings, ratings_with_intervals
from referee.stats.sprt import Sprt, llr

__all__ = [
    "Estimate",
    "Rating",
    "Sample",
    "Sprt",
    "bounded_estimate",
    "estimate",
    "llr",
    "ratings",
    "ratings_with_intervals",
    "stronger",
]
