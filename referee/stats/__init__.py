"""The statistics that say which bot is stronger, and how sure that is.

The package exports the functions that docs/statistics.md shows. `estimate` and `llr` take `pairs`:
how many pairs of games gave the first bot 0, ½, 1, 1½ and 2 points. A pair is one deal played
twice, with the seats swapped. For a table of any size, the same thing is called a set.

- `intervals`: what all the confidence intervals share, and the interval of a mean score
- `elo`, `sprt`, `evidence`: a match between two bots
- `rating`, `rating_intervals`: a contest's ratings
- `league_fit`, `league_estimates`: a league's ratings, and who is stronger than whom
- `league_pairing`: a league's choice of games
- `bradley_terry`: the numerical fit behind both kinds of rating
- `repeats`: sets that only repeat an earlier one
"""

from referee.stats.elo import estimate
from referee.stats.rating import ratings
from referee.stats.sprt import llr

__all__ = ["estimate", "llr", "ratings"]
