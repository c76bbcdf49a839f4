"""Gives what a contest file says for the rules page and the kit, and what it keeps secret."""

import os
from collections.abc import Iterator
from glob import iglob
from pathlib import Path

from referee.bots.languages.added import AddedLanguage
from referee.contest.file import ContestFile
from referee.games.catalog import game_file
from referee.runs.about import AboutTerms


def about_terms(contest: ContestFile) -> AboutTerms:
    """Return the terms of the contest's rules page and kit."""
    added = (each for each in contest.languages if isinstance(each, AddedLanguage))
    languages = {each.suffixes[0]: each.commands for each in added}
    private = list(_private_paths(contest)) if game_file(contest.game) else []
    return AboutTerms(contest.about, contest.deadline, languages, private)


def _private_paths(contest: ContestFile) -> Iterator[Path]:
    """Yield the file itself, and its roster, page, deals and bots, even those that cannot play."""
    yield from filter(None, (contest.path, contest.roster, contest.about))
    specs = [line.spec for line in contest.bots]
    specs += (baseline.bot for stage in contest.stages for baseline in stage.baselines)
    specs += (node.text() for keys in contest.stage_keys for node in keys.deals)
    base = contest.path.parent
    for spec in dict.fromkeys(os.path.expanduser(spec.strip()) for spec in specs):
        if "\0" not in spec:
            yield from (base / name for name in (spec, *iglob(spec, root_dir=base)))
