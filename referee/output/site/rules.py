"""The rules page of a contest or a league, and when the run behind a site last changed."""

import ast
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from referee.base.text import printable_lines
from referee.games import Game, openspiel
from referee.games.catalog import module_file, player_counts
from referee.games.options import format_value
from referee.games.outside import OutsideGame
from referee.output.site.report import RULES, Page, Report
from referee.runs.about import ABOUT_FILE, About, read_about
from referee.runs.folder.files import RESULTS_FILE
from referee.runs.record import RUN_FILE

if TYPE_CHECKING:
    from referee.output.site.kit import Stage


class RulesPage:
    """Makes a site's rules page and kit, and makes them again only if their sources change."""

    def __init__(self, out: Path, site: Path) -> None:
        self._out, self._site = out, site
        self._sources: object = None
        self.pages: list[Page] = []

    def update(self, report: Report) -> bool:
        """Write any kit and prepare any page, and return whether they may have changed."""
        if not report.has_rules:
            return False
        from referee.output.site.kit import KIT, Kit

        stages, sandbox = _read_conditions(report)
        stamps = [_modified(path) for path in (self._out / ABOUT_FILE, self._site / KIT)]
        if (report.title, stages, sandbox, stamps) == self._sources:
            return False
        about = read_about(self._out)
        kit = Kit(report.title, report.game, stages, sandbox, about)
        kit.write(self._out, self._site)
        stamps[1] = _modified(self._site / KIT)
        values = {"kit": kit, "kit_file": KIT, "stages": stages, **_describe(report, about)}
        self.pages = [Page(RULES, "rules.html", values)]
        self._sources = report.title, stages, sandbox, stamps
        return True


def last_change(out: Path) -> datetime:
    """Return when the run in `out` last had a game, a change of record or a new page."""
    latest = max(_modified(out / name) for name in (RUN_FILE, RESULTS_FILE, ABOUT_FILE))
    return datetime.fromtimestamp(latest // 10**9, UTC)


def _modified(path: Path) -> int:
    with suppress(FileNotFoundError):
        return os.stat(path).st_mtime_ns
    return 0


def _read_conditions(report: Report) -> "tuple[list[Stage], bool]":
    """Return the conditions of each stage, and whether an entrant's bot plays in the sandbox."""
    from referee.contest.record import ContestRecord
    from referee.output.site.kit import Stage
    from referee.runs.leagues.record import LeagueRecord

    record = report.record
    if isinstance(record, LeagueRecord):
        # A league of samples has no sandbox until its first upload arrives.
        return [Stage("league", record.table, record.settings)], not record.no_sandbox
    assert isinstance(record, ContestRecord)
    stages = zip(record.stages, record.all_settings, strict=True)
    return [Stage(each.name, each.table, own) for each, own in stages], record.settings.sandbox


def _describe(report: Report, about: About) -> dict[str, Any]:
    """Return the template's values for the organiser's page and the game's rules."""
    from referee.base.markdown import to_html
    from referee.output.site.kit import protocol_pages

    game = report.game
    pages = protocol_pages(game, bool(report.settings.game_hash))

    def within_page(address: str) -> str | None:
        """Lead a link between referee's own pages to its section here. The others are not here."""
        file, _, part = address.partition("#")
        name = file.removesuffix(".md")
        section = "wire" if name == "wire" else "game"
        return f"#{section}" + f"-{part}" * bool(part) if name in pages else None

    wire = pages.get("wire", "")
    rules = pages.get(game.name, "") if len(pages) > 1 else ""
    chosen = report.record.first_settings.options
    return {
        "about": to_html(about.text, "about", about.pictures),
        "deadline": about.deadline,
        "rules": to_html(rules, "game", redirect=within_page),
        "description": (about.description or game.description).strip(". "),
        "own_words": "" if rules else to_html("\n\n".join(_docstrings(game)), "game"),
        # Without its file, an outside game does not know how many may play.
        "players": "" if isinstance(game, OutsideGame) else player_counts(game),
        "options": [
            (option, format_value(chosen.get(option.name, option.default)))
            for option in (() if isinstance(game, OutsideGame) else game.options)
        ],
        "is_openspiel": game.name.startswith(openspiel.PREFIX),
        "is_outside": isinstance(game, OutsideGame),
        "wire": to_html(wire, "wire", redirect=within_page),
    }


def _docstrings(game: Game) -> Iterator[str]:
    """Yield what a user's game says of itself: its module's docstring, and its `Game` class's."""
    if isinstance(game, OutsideGame) or game.name.startswith(openspiel.PREFIX):
        return
    # The file is only parsed, since a user's game never runs in this process.
    with suppress(OSError, SyntaxError, ValueError):
        module = ast.parse(module_file(game).read_bytes())
        classes = (node for node in module.body if isinstance(node, ast.ClassDef))
        games = [c for c in classes if any(ast.unparse(b).endswith("Game") for b in c.bases)]
        for text in (ast.get_docstring(module), *map(ast.get_docstring, games)):
            if text:
                yield printable_lines(text)
