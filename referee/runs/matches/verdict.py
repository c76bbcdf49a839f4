"""Puts a match's result into words, for the terminal and the site alike.

The verdict says who is ahead and by how much, and what any SPRT decided. The figures are the
numbers behind it.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from referee.base.text import plural, show_chance
from referee.runs.folder.rows import deal_checksum
from referee.stats.elo import Estimate
from referee.stats.evidence import FieldSums, SetEvidence
from referee.stats.repeats import MOST_IN_A_ROW
from referee.stats.sprt import LOGISTIC, UNITS

# Why an SPRT ended: its ratio crossed a bound, level sets ruled out both hypotheses, the games only
# repeat, the field cannot tell the bots apart, or it reached its cap on games.
SprtStop = Literal["bound", "splits", "repeats", "field", "cap"]
FAILURE_ADVICE = "To find out why a bot fails, run `referee check` on it."
SPRT_ADVICE = "To let the evidence decide how many games to play, run a match with --sprt 0,10."
# With fewer pairs than this that were not split, the normal curve is a poor fit.
_ROUGH_BELOW = 20


class SprtResult(NamedTuple):
    """An SPRT's settings, its log-likelihood ratio and bounds, and its verdict if it has one."""

    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    lower: float
    upper: float
    verdict: str | None
    model: str = LOGISTIC

    @property
    def unit(self) -> str:
        """What `elo0` and `elo1` are measured in."""
        return UNITS[self.model]


class MatchFacts(NamedTuple):
    """What the verdict and the figures need to know about a match."""

    names: Sequence[str]
    evidence: SetEvidence
    games: int
    repeats: int  # how many of the games were repeats
    forfeits: int  # by the two bots
    seats: int  # that the two bots took in all, which is the most that they could forfeit
    finished: bool
    only_deal: int | None = None  # the deal's checksum, if every game had the same deal
    is_outside_game: bool = False


class MatchVerdict(NamedTuple):
    """A match's conclusion, and what the user might do next."""

    leader: str | None
    stronger: str | None  # the leader, if its lead is more than luck
    superiority: float | None  # the likelihood that the first bot is the stronger
    sentences: list[str]
    advice: list[str]


class Figure(NamedTuple):
    """One labelled number, as text, with a remark such as its interval."""

    label: str
    value: str
    remark: str = ""


def verdict_on(facts: MatchFacts, sprt: SprtResult | None, stop: SprtStop | None) -> MatchVerdict:
    """Decide whether either bot has been shown to be stronger, and say so in sentences."""
    evidence = facts.evidence
    estimate = evidence.bounded_estimate()
    if estimate.score is None:
        first = "whole deal" if isinstance(evidence, FieldSums) else "pair of games"
        return MatchVerdict(None, None, None, [f"No {first} has been played yet."], [])
    ahead = (evidence.totals or evidence).lead
    leader = facts.names[ahead < 0] if ahead else None
    planned = facts.finished and not sprt
    # Repeats can put one bot ahead while the evidence is for the other.
    is_clear = (evidence.is_clear(planned) or _shows_a_lead(sprt)) and ahead * evidence.lead >= 0
    lead = _describe_lead(facts, leader, is_clear) if leader else _describe_tie(facts)
    if facts.forfeits:
        lead += f" (counting {plural(facts.forfeits, 'forfeit')})"
    sentences = [f"{lead}."]
    if facts.repeats:
        sentences.append(
            f"{facts.repeats:,} of the {facts.games:,} games repeated earlier ones"
            " move for move, and add no evidence."
        )
    if sprt:
        sentences.append(f"The SPRT {_describe_sprt(facts, sprt, stop)}.")
    advice = list(_advice(facts, stop, suggest_sprt=not (sprt or is_clear)))
    return MatchVerdict(leader, leader if is_clear else None, estimate.los, sentences, advice)


def _shows_a_lead(sprt: SprtResult | None) -> bool:
    """Whether the SPRT's verdict rules out that the bots are equal.

    A verdict rules out only the other hypothesis, so with bounds of -5 and 5 it does not.
    """
    if sprt is None or sprt.verdict is None:
        return False
    return sprt.elo0 >= 0 if sprt.verdict == "H1" else sprt.elo1 <= 0


def _describe_tie(facts: MatchFacts) -> str:
    """Say that the bots are level, and why if that is plain."""
    level = "{} and {} are level".format(*facts.names)
    if facts.forfeits == facts.seats:
        return f"{level}: both forfeited every game"
    if facts.evidence.level == facts.evidence.sets:
        return f"{level}: {_describe_level_sets(facts.evidence)}"
    return level


def _describe_level_sets(evidence: SetEvidence) -> str:
    if isinstance(evidence, FieldSums):
        return "they scored the same on every deal"
    return "they shared the points in every pair of games"


def _describe_lead(facts: MatchFacts, leader: str, is_clear: bool) -> str:
    """Say how far ahead the leader is, and whether that could be luck."""
    first, second = facts.names
    evidence = facts.evidence if leader == first else facts.evidence.swapped()
    other, estimate = second if leader == first else first, evidence.bounded_estimate()
    if estimate.elo is not None:
        margin = f"about {estimate.elo:,.0f} Elo" if estimate.elo >= 1 else "less than 1 Elo"
        if is_clear:
            return f"{leader} is stronger than {other}, by {margin}"
        return f"{leader} leads {other} by {margin}, which could be luck"
    if isinstance(evidence, FieldSums):
        why = f"{leader} won every game" if estimate.score == 1 else f"{other} lost every game"
        if is_clear:
            return f"{leader} is stronger than {other}: {why}"
        return f"{leader} leads {other}, which could be luck, though {why}"
    if not is_clear:
        few = plural(evidence.sets, "distinct deal" if facts.repeats else "deal")
        return f"{leader} won every game against {other}, but over {few} that could be luck"
    won = f"{leader} is stronger than {other}: it won every game"
    if estimate.elo_low is None or estimate.elo_low < 1:
        return won
    return f"{won}, and leads by at least {int(estimate.elo_low):,} Elo"


def _describe_sprt(facts: MatchFacts, sprt: SprtResult, stop: SprtStop | None) -> str:
    """Finish the sentence that begins "The SPRT"."""
    first, second = facts.names
    if stop is None:
        return "has no verdict yet"
    if stop == "cap":
        return "reached its cap with no verdict"
    if stop == "repeats":
        sets = plural(MOST_IN_A_ROW, facts.evidence.unit)
        return f"stopped with no verdict, because {sets} in a row were repeats"
    if stop == "field":
        return "stopped with no verdict, because this field cannot tell them apart"
    if stop == "splits":
        return f"ruled out both H0 and H1: neither bot is {sprt.elo1:g} {sprt.unit} stronger"
    # The claim names the bound that was ruled out, as the truth may be far beyond the accepted one.
    if sprt.verdict == "H1":
        least, accepted, opposite = sprt.elo0, "stronger", "weaker"
    else:
        least, accepted, opposite = -sprt.elo1, "weaker", "stronger"
    if least < 0:
        claim = f"not {-least:g} {sprt.unit} {opposite}"
    else:
        claim = f"more than {least:g} {sprt.unit} {accepted}" if least else accepted
    return f"accepted {sprt.verdict}: {first} is {claim} than {second}"


def _how_to_vary(facts: MatchFacts) -> str:
    """Advise on how to stop the games from repeating each other."""
    if facts.is_outside_game:
        return (
            "To vary the games, have the game's program seed its random numbers with {seed},"
            " or let a bot break ties at random."
        )
    only_deal = facts.only_deal
    by_chance = "let a bot break ties at random with the seed in its start line"
    if only_deal is None:
        return f"To vary the games, {by_chance}, or give more starting positions with --deals."
    if only_deal == deal_checksum({}):
        return f"This game always starts the same way. To vary the games, {by_chance}."
    return (
        "Every game began from the same position. To vary them, give more with --deals"
        f" (`referee games` lists any that come with the game), or {by_chance}."
    )


def _advice(facts: MatchFacts, stop: SprtStop | None, suggest_sprt: bool) -> Iterator[str]:
    """Yield the one most useful piece of advice, if there is any."""
    if 2 * facts.forfeits >= facts.seats:  # as when one of the two forfeits every game
        yield FAILURE_ADVICE
    elif isinstance(facts.evidence, FieldSums) and facts.evidence.is_one_sided:
        did, kind = ("won", "stronger") if facts.evidence.first else ("lost", "weaker")
        yield f"Both {did} every game, so choose a {kind} field."
    elif stop == "repeats" or 2 * facts.repeats >= facts.games:
        yield _how_to_vary(facts)
    elif stop == "cap":
        yield "To go on, run it again with the same --out and a larger --games."
    elif facts.evidence.level == facts.evidence.sets >= _ROUGH_BELOW:
        yield "To see whether the two bots ever choose different moves, use `referee rerun`."
    elif suggest_sprt:
        yield SPRT_ADVICE


def figures_of(
    facts: MatchFacts, sprt: SprtResult | None, stop: SprtStop | None, with_nelo: bool = False
) -> Iterator[Figure]:
    """Yield the score, Elo, superiority and any SPRT, from the first bot's side.

    There are none before the first set is complete. `with_nelo` adds normalised Elo.
    """
    evidence = facts.evidence
    estimate = evidence.bounded_estimate()
    if estimate.score is None or estimate.los is None:
        return
    interval = (
        ""
        if estimate.score_low is None
        else f"95% interval: {estimate.score_low:.1%} to {estimate.score_high:.1%}"
    )
    first, second = facts.names
    has_field = isinstance(evidence, FieldSums)
    if has_field:
        interval = f"for {first}; {second} scored {evidence.swapped().estimate().score:.1%}"
    yield Figure("Score", f"{estimate.score:.1%}", interval)
    if has_field and estimate.elo is None:
        yield Figure("Elo", "Unknown", "one of the bots won or lost every game")
    else:
        is_clear = verdict_on(facts, sprt, stop).stronger is not None
        yield Figure("Elo", *_describe_elo(estimate, is_clear))
    if with_nelo and (found := evidence.normalised_elo()):
        nelo, margin = found
        interval = f"normalised Elo; 95% interval: {nelo - margin:+.1f} to {nelo + margin:+.1f}"
        yield Figure("nElo", f"{nelo:+.1f}" if nelo else "0.0", interval)
    decisive = evidence.sets - evidence.level
    if decisive == 0:
        remark = _describe_level_sets(evidence)
    elif decisive < _ROUGH_BELOW:
        remark = f"a rough figure, since their scores differed on only {plural(decisive, 'deal')}"
    else:
        remark = f"the likelihood that {first} has the higher true Elo"
    yield Figure("Superiority", show_chance(estimate.los), remark)
    if sprt:
        outcome = f"{sprt.verdict} accepted" if sprt.verdict else "No verdict"
        yield Figure(
            "SPRT",
            "Both ruled out" if stop == "splits" else outcome,
            f"H0 is {sprt.elo0:g} and H1 is {sprt.elo1:g} {sprt.unit};"
            f" LLR {sprt.llr:.2f}, stops at {sprt.lower:.2f} or {sprt.upper:.2f}",
        )


def _describe_elo(estimate: Estimate, is_clear: bool) -> tuple[str, str]:
    """Format the Elo lead, and its 95% interval."""
    if estimate.elo is None:
        return _describe_sweep(estimate, is_clear)
    low, high = estimate.elo_low, estimate.elo_high
    if low is not None and high is not None:
        interval = f"95% interval: {low:+.1f} to {high:+.1f}"
    elif low is not None:
        interval = f"95% interval: from {low:+.1f}, with no upper limit"
    else:
        interval = "" if high is None else f"95% interval: up to {high:+.1f}, with no lower limit"
    leaves_out_0 = (low or 0) > 0 or (high or 0) < 0
    if leaves_out_0 and not is_clear:
        interval += "; too few games to rule out luck"
    return f"{estimate.elo:+.1f}" if estimate.elo else "0.0", interval


def _describe_sweep(estimate: Estimate, is_clear: bool) -> tuple[str, str]:
    """Format the Elo lead of a bot that won or lost every game, which has only a bound."""
    if estimate.score:
        did, side, bound = "won", "At least +", estimate.elo_low or 0
    else:
        did, side, bound = "lost", "At most -", -(estimate.elo_high or 0)
    if bound < 1 or not is_clear:
        return "Unknown", f"it {did} every game, but there were too few games to tell"
    return f"{side}{int(bound):,}", f"with 95% confidence, since it {did} every game"
