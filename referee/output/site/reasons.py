"""Explains in a sentence or two why each bot of a contest ranks where it does."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.base.text import plural
from referee.contest.formats.bracket import Slot
from referee.contest.formats.groups import by_group
from referee.contest.formats.interface import Format
from referee.contest.formats.standings import SEED, Criterion, Standing, deciding_criterion
from referee.contest.result import ContestResult, StageResult
from referee.contest.ruling import DISQUALIFIED
from referee.output.site.render import ordinal, percent, points

_MOST_NAMED = 3
_RANKS_LAST = "Disqualified, so it ranks last."


class Reason(NamedTuple):
    """The explanation of one bot's rank."""

    words: str
    is_plain: bool = False  # it only restates the first figure of its row, so tables omit it


def rule_of(stage: Format) -> str:
    """Say how a stage of this format ranks its bots."""
    if stage.picture == "bracket":
        return "The later a bot goes out, the higher it ranks."
    first, *tiebreaks = (criterion.words for criterion in stage.criteria)
    rule = f"Ranks go by {first}. Ties are broken on {', then on '.join(tiebreaks)}."
    if stage.table > 2:
        rule += " A game is worth the share of the others at the table that a bot beat."
    if stage.table > 2 and stage.picture == "rounds":
        rule += " A table’s match points are the share of them that it beat on game points."
    return rule


def stage_reasons(stage: StageResult) -> dict[str, Reason]:
    """Explain each bot's rank in one stage."""
    struck = Reason(f"{_RANKS_LAST} Its games in {stage.name} are struck.")
    reasons = {line.name: struck for line in stage.standings}
    ranked = [line for line in stage.standings if line.status != DISQUALIFIED]
    if stage.settings.picture == "bracket":
        return reasons | dict(_bracket_reasons(ranked, stage))
    for lines in by_group(ranked).values():
        reasons.update(_table_reasons(lines, stage.settings.criteria))
    ranks = {line.name: line.rank for line in ranked}
    for tie in (tie for tie in stage.cut_ties if tie.decided_by == SEED):
        last_in = tie.advancing[-1]
        for name in (name for name in tie.eliminated if ranks[name] == ranks[last_in]):
            reasons[name] = Reason(f"{reasons[name].words} {last_in} advances as the higher seed.")
    return reasons


def final_reasons(contest: ContestResult) -> dict[str, Reason]:
    """Explain each bot's final rank, which goes by the last stage reached and its rank there."""
    reasons: dict[str, Reason] = {}
    stages = [stage for stage in contest.stages if stage.standings]
    statuses = contest.record.statuses
    for stage, following in zip(stages, [*stages[1:], None], strict=False):
        if stage.too_few and not stage.matches and reasons:
            for line in stage.standings:
                unplayed = f"Reached {stage.name}, which too few were left to play."
                reasons[line.name] = Reason(f"{unplayed} {reasons[line.name].words}")
            continue
        later = {line.name for line in following.standings} if following else set()
        last_in = max((line.rank for line in stage.standings if line.name in later), default=0)
        own = stage_reasons(stage)
        for line in stage.standings:
            context = [*_context(line, stage, line.name in later, bool(later), len(stages) > 1)]
            has_left = line.name in statuses and line.name not in later and not line.status
            if has_left and line.rank <= last_in:  # it would have gone on
                context[0] = f"Withdrew after {stage.name}, so it ranks below those that went on."
            words, is_plain = own[line.name]
            reasons[line.name] = Reason(" ".join([*context, words]), is_plain and not context)
    for name in (p.name for p in contest.standings if p.status == DISQUALIFIED):
        _, is_struck, rest = reasons[name].words.partition(_RANKS_LAST)
        reasons[name] = Reason(_RANKS_LAST + rest if is_struck else _RANKS_LAST)
    return reasons


def _context(
    line: Standing, stage: StageResult, went_on: bool, is_over: bool, has_stages: bool
) -> Iterator[str]:
    """Yield the sentences that say how far a bot got, and in which group."""
    if is_over and not went_on:
        how = "Withdrew in" if line.status else "Went out in"
        yield f"{how} {stage.name}, so it ranks below those that went on."
    elif has_stages and not went_on and stage.settings.picture != "bracket":
        yield f"Reached {stage.name}."
    if line.group:
        yield f"{ordinal(line.rank)} in group {line.group}; a place counts alike in every group."


def _table_reasons(
    lines: Sequence[Standing], criteria: Sequence[Criterion]
) -> Iterator[tuple[str, Reason]]:
    """Explain each rank in a table by comparing the bot with those just above and below."""
    by_rank = defaultdict(list)
    for line in lines:
        by_rank[line.rank].append(line)
    tiers = list(by_rank.values())
    for at, tier in enumerate(tiers):
        line, first = tier[0], criteria[0]
        rivals = [("behind", tiers[at - 1][-1])] if at else []
        rivals += [("ahead of", tiers[at + 1][0])] if at + 1 < len(tiers) else []
        level = [(word, rival) for word, rival in rivals if rival.values[0] == line.values[0]]
        figure = f"{first.words} ({_format_value(first, line.values[0])})"
        if level:
            breaks = "; ".join(_tie_break(word, line, rival, criteria) for word, rival in level)
            words = f"Level on {figure}, but {breaks}."
        elif rivals:
            gaps = (
                f"{word} {rival.name} ({_format_apart(first, rival.values[0], line.values[0])[0]})"
                for word, rival in rivals
            )
            words = f"On {figure}, it is {' and '.join(gaps)}."
        else:
            words = f"It is ranked on {figure}."
        if len(tier) == 1:
            yield line.name, Reason(words, is_plain=not level)
            continue
        for each in tier:
            others = _others(tier, each)
            if level:
                yield each.name, Reason(f"{words} No tie-break separates it from {others}.")
            else:
                yield each.name, Reason(f"Level with {others} on {figure} and on every tie-break.")


def _tie_break(word: str, line: Standing, rival: Standing, criteria: Sequence[Criterion]) -> str:
    """Name the tie-break that separates two bots, with the figures of both."""
    criterion = deciding_criterion(line, rival, criteria)
    at = criteria.index(criterion)
    own, theirs = _format_apart(criterion, line.values[at], rival.values[at])
    return f"{word} {rival.name} on {criterion.words}, {own} to {theirs}"


def _bracket_reasons(lines: Sequence[Standing], stage: StageResult) -> Iterator[tuple[str, Reason]]:
    """Explain each rank in a knockout by the bot's last match."""
    last: dict[str, Slot] = {}
    for slot in sorted(stage.bracket, key=lambda slot: slot.round):
        if slot.match and slot.match.winner is not None and not slot.match.is_bye:
            last.update(dict.fromkeys(slot.match.players, slot))
    sharing = Counter(line.rank for line in lines)
    for line in lines:
        is_out = line.values[0] != float("inf")
        if line.name in last and (is_out or stage.finished):
            words = _last_match(line.name, last[line.name], stage.settings)
        else:
            words = "Nobody was left for it to play." if stage.finished else "It is still in."
        if is_out and sharing[line.rank] > 1:
            words += " All who went out in that round share a place."
        yield line.name, Reason(words)


def _last_match(name: str, slot: Slot, stage: Format) -> str:
    """Say how a bot won or lost the match in `slot`."""
    match = slot.match
    assert match is not None
    rival = next(other for other in match.players if other != name)
    score = "–".join(points(match.tallies[each].points) for each in (name, rival))
    how = stage.deciders.get(match.decided_by or "")
    titles = {"Third place": "match for third place", "Reset": "grand final’s reset"}
    title = titles.get(slot.title, slot.title.lower().replace("'", "’"))
    if match.winner == name:
        return f"Beat {rival} in the {title}{f' {how}' if how else ''} ({score})."
    return f"Lost in the {title} to {rival}{f', which won {how}' if how else ''} ({score})."


def _others(tier: Sequence[Standing], own: Standing) -> str:
    """Name the other bots that share a rank, or count them if they are many."""
    if len(tier) - 1 > _MOST_NAMED:
        return plural(len(tier) - 1, "other")
    *names, last = (line.name for line in tier if line is not own)
    return f"{', '.join(names)} and {last}" if names else last


def _format_value(criterion: Criterion, value: float) -> str:
    return percent(value) if criterion.is_share else points(value)


def _format_apart(criterion: Criterion, own: float, theirs: float) -> tuple[str, str]:
    """Format two figures that differ, with enough digits to show the difference."""
    shown = _format_value(criterion, own), _format_value(criterion, theirs)
    if shown[0] != shown[1]:
        return shown
    return (percent(own, 4), percent(theirs, 4)) if criterion.is_share else (f"{own}", f"{theirs}")
