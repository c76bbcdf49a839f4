"""A match's answer: who is ahead and by how much, then what the SPRT decided."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from referee.base.text import plural
from referee.runs.folder.rows import deal_checksum
from referee.stats.evidence import FieldSums, SetEvidence
from referee.stats.repeats import MOST_IN_A_ROW

SprtStop = Literal["bound", "splits", "repeats", "field", "cap"]
FAILURE_ADVICE = "To find out why a bot fails, run `referee check` on it."
SPRT_ADVICE = "To let the evidence decide how many games to play, run a match with --sprt 0,10."


class SprtResult(NamedTuple):
    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    lower: float
    upper: float
    verdict: str | None


class MatchEvidence(NamedTuple):
    names: Sequence[str]
    shown: SetEvidence
    games: int
    repeats: int  # of those games
    forfeits: int  # by the two bots
    seats: int  # that they took, in all the games
    finished: bool
    only_deal: int | None = None  # its checksum, if every game had the same


class MatchVerdict(NamedTuple):
    leader: str | None
    stronger: str | None  # the leader, if its lead is more than luck
    superiority: float | None  # the likelihood that the first bot is the stronger
    sentences: list[str]
    advice: list[str]


def verdict_on(
    evidence: MatchEvidence, sprt: SprtResult | None, stop: SprtStop | None
) -> MatchVerdict:
    shown = evidence.shown
    found = shown.bounded_estimate()
    if found.score is None:
        first = "whole deal" if isinstance(shown, FieldSums) else "pair of games"
        return MatchVerdict(None, None, None, [f"No {first} has been played yet."], [])
    ahead = (shown.totals or shown).lead
    leader = evidence.names[ahead < 0] if ahead else None
    planned = evidence.finished and not sprt
    # Repeats can put one bot ahead while the evidence is for the other.
    is_clear = (shown.is_clear(planned) or _shows_a_lead(sprt)) and ahead * shown.lead >= 0
    lead = _lead(evidence, leader, is_clear) if leader else _level(evidence)
    if evidence.forfeits:
        lead += f" (counting {plural(evidence.forfeits, 'forfeit')})"
    sentences = [f"{lead}."]
    if evidence.repeats:
        sentences.append(
            f"{evidence.repeats:,} of the {evidence.games:,} games repeated earlier ones"
            " move for move, and add no evidence."
        )
    if sprt:
        sentences.append(f"The SPRT {_decision(evidence, sprt, stop)}.")
    advice = list(_advice(evidence, stop, suggest_sprt=not (sprt or is_clear)))
    return MatchVerdict(leader, leader if is_clear else None, found.los, sentences, advice)


def _shows_a_lead(sprt: SprtResult | None) -> bool:
    """A verdict only rules out the other hypothesis, so under -5,5 it leaves room for equals."""
    if sprt is None or sprt.verdict is None:
        return False
    return sprt.elo0 >= 0 if sprt.verdict == "H1" else sprt.elo1 <= 0


def _level(evidence: MatchEvidence) -> str:
    level = "{} and {} are level".format(*evidence.names)
    if evidence.forfeits == evidence.seats:
        return f"{level}: both forfeited every game"
    if evidence.shown.level == evidence.shown.sets:
        return f"{level}: {all_level(evidence.shown)}"
    return level


def all_level(shown: SetEvidence) -> str:
    is_field = isinstance(shown, FieldSums)
    return "they scored alike on every deal" if is_field else "every pair was split"


def _lead(evidence: MatchEvidence, leader: str, is_clear: bool) -> str:
    first, second = evidence.names
    shown = evidence.shown if leader == first else evidence.shown.swapped()
    other, found = second if leader == first else first, shown.bounded_estimate()
    if found.elo is not None:
        margin = f"about {found.elo:,.0f} Elo" if found.elo >= 1 else "less than 1 Elo"
        if is_clear:
            return f"{leader} is stronger than {other}, by {margin}"
        return f"{leader} leads {other} by {margin}, which could be luck"
    if isinstance(shown, FieldSums):
        why = f"{leader} won every game" if found.score == 1 else f"{other} lost every game"
        if is_clear:
            return f"{leader} is stronger than {other}, by no finite Elo: {why}"
        return f"{leader} leads {other}, which could be luck, though {why}"
    if not is_clear:
        few = plural(shown.sets, "distinct pair" if evidence.repeats else "pair")
        return f"{leader} won every game against {other}, but {few} cannot show which is stronger"
    won = f"{leader} is stronger than {other}: it won every game"
    if found.elo_low is None or found.elo_low < 1:
        return won
    return f"{won}, which takes a lead of at least {int(found.elo_low):,} Elo"


def _decision(evidence: MatchEvidence, sprt: SprtResult, stop: SprtStop | None) -> str:
    first, second = evidence.names
    if stop is None:
        return "has no verdict yet"
    if stop == "cap":
        return "reached its cap with no verdict"
    if stop == "repeats":
        sets = plural(MOST_IN_A_ROW, evidence.shown.unit)
        return f"stopped with no verdict, because {sets} in a row were repeats"
    if stop == "field":
        return "stopped with no verdict, because this field cannot tell them apart"
    if stop == "splits":
        return f"ruled out both bounds: neither bot is {sprt.elo1:g} Elo stronger"
    # Told by the lead that is ruled out, since the truth may be far beyond the accepted one.
    if sprt.verdict == "H1":
        least, shown, opposite = sprt.elo0, "stronger", "weaker"
    else:
        least, shown, opposite = -sprt.elo1, "weaker", "stronger"
    if least < 0:
        claim = f"not {-least:g} Elo {opposite}"
    else:
        claim = f"more than {least:g} Elo {shown}" if least else shown
    return f"accepted {sprt.verdict}: {first} is {claim} than {second}"


def _how_to_vary(only_deal: int | None) -> str:
    by_chance = "let a bot break ties at random with the seed in its start line"
    if only_deal is None:
        return f"To vary the games, {by_chance}, or give more starting positions with --deals."
    if only_deal == deal_checksum({}):
        return f"This game always starts the same way. To vary the games, {by_chance}."
    return (
        "Every game began from the same position. To vary them, give more with --deals"
        f" (`referee games` lists any that come with the game), or {by_chance}."
    )


def _advice(evidence: MatchEvidence, stop: SprtStop | None, suggest_sprt: bool) -> Iterator[str]:
    if evidence.forfeits == evidence.seats:
        yield FAILURE_ADVICE
    elif isinstance(evidence.shown, FieldSums) and evidence.shown.is_one_sided:
        did, kind = ("won", "stronger") if evidence.shown.first else ("lost", "weaker")
        yield f"Both {did} every game, so choose a {kind} field."
    elif stop == "repeats" or 2 * evidence.repeats >= evidence.games:
        yield _how_to_vary(evidence.only_deal)
    elif stop == "cap":
        yield "To go on, run it again with the same --out and a larger --games."
    elif suggest_sprt:
        yield SPRT_ADVICE
