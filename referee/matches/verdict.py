"""A match's answer, in one plain sentence."""

from referee.base.text import counted
from referee.matches.result import MatchResult, SprtResult
from referee.stats import pairs_to_tell, stronger


def verdict_sentence(result: MatchResult) -> str:
    sentence = _by_sprt(result, result.sprt) if result.sprt else _by_interval(result)
    if forfeited := sum(result.forfeits.values()):
        sentence += f" (counting {counted(forfeited, 'forfeit')})"
    return sentence + "."


def _by_sprt(result: MatchResult, test: SprtResult) -> str:
    # An SPRT stops on its own evidence, so the interval at that point is not a fair test.
    first, second = result.players
    if test.verdict is None:
        return "It is too close to call so far: the SPRT has no verdict, and needs more games"
    lead = f"its lead is nearer {test.elo1:g} Elo than {test.elo0:g}"
    if test.verdict == "H1" and test.elo0 + test.elo1 >= 0:
        return f"{first} is stronger than {second}: {lead}"
    if test.verdict == "H1":
        return f"{first} is not {-test.elo0:g} Elo weaker than {second}: {lead}"
    lead = f"its lead is nearer {test.elo0:g} Elo than {test.elo1:g}"
    if test.elo0 + test.elo1 <= 0:
        return f"{first} is weaker than {second}: {lead}"
    return f"{first} is not {test.elo1:g} Elo stronger than {second}: {lead}"


def _by_interval(result: MatchResult) -> str:
    names = result.players
    if (leader := stronger(result.pairs)) is not None:
        margin = "" if result.elo is None else f", by about {abs(result.elo):.0f} Elo"
        return f"{names[leader]} is stronger than {names[1 - leader]}{margin}"
    if (needed := pairs_to_tell(result.pairs)) is not None:
        games = max(int(float(f"{2 * needed:.2g}")), result.games + 2)
        return f"It is too close to call: at this score, about {games:,} games in all would tell"
    if result.wins == result.losses and result.games > 2:
        return "It is too close to call: at a level score, no number of games would tell"
    return "It is too close to call: these games are too few to say how many would tell"
