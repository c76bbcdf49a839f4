"""Fills the templates. Every value is escaped, so what a user or a bot wrote comes out as text."""

import os
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import jinja2
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from referee.base.cache import cache_folder
from referee.base.text import plural, printable, printable_lines
from referee.base.units import show_chance, show_time
from referee.games.scores import in_decimals
from referee.output.site.assets import LINKED_POLICY, Assets
from referee.output.site.game_rows import game_rows
from referee.runs.matches.bot_stats import format_stat

ROWS_PER_PAGE = 100


class Link(NamedTuple):
    """A link's text and address."""

    text: str
    href: str


def render(template: str, embedded: Assets | None = None, **values: Any) -> str:
    """Fill a template, and return the page.

    The page holds the `embedded` style sheet and script, or else links to those of its site.
    """
    policy = embedded.embedded_policy() if embedded else LINKED_POLICY
    return _environment().get_template(template).render(values, embedded=embedded, policy=policy)


def points(value: float) -> str:
    """Format a number, with ¼, ½ and ¾ as fractions: 4.5 is 4½.

    Other fractions get two decimal places, or two significant digits if they are small.
    """
    whole, part = divmod(round(value, 6), 1)
    if value > 0 and (fraction := {0.25: "¼", 0.5: "½", 0.75: "¾"}.get(part)):
        return f"{whole:,.0f}{fraction}" if whole else fraction
    if part and abs(value) < 0.1:
        return in_decimals(float(f"{value:.2g}")).replace("-", "−")
    return (f"{value:,.2f}" if part else f"{whole:,.0f}").replace("-", "−")


def signed(value: float, places: int = 0) -> str:
    """Format a number with its sign, unless it rounds to zero."""
    text = f"{abs(value):,.{places}f}"
    return text if round(value, places) == 0 else "+−"[value < 0] + text


def percent(share: float, places: int = 1) -> str:
    """Format a share from 0 to 1 as a percentage."""
    return f"{100 * share:.{places}f}%"


def ordinal(rank: int) -> str:
    """Format a rank as 1st, 2nd and so on."""
    teens = 11 <= rank % 100 <= 13
    return f"{rank:,}{'th' if teens else {1: 'st', 2: 'nd', 3: 'rd'}.get(rank % 10, 'th')}"


def _as_text(value: object) -> object:
    """Make control characters visible in a string that is about to be put on a page."""
    return printable(value) if type(value) is str else value


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Keeps compiled templates in the cache, since compiling takes longer than a small site.

    A cache that is damaged, or that cannot be written, only costs time.
    """

    def __init__(self, settings_file: str) -> None:
        super().__init__(str(cache_folder() / "templates"), "%s")
        self._origin = f"{jinja2.__version__} {os.stat(settings_file).st_mtime_ns}"

    def get_source_checksum(self, source: str) -> str:
        """Hash a template with Jinja's version and our settings, which also shape its code."""
        return super().get_source_checksum(self._origin + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        """Load a compiled template, unless its file is damaged."""
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        """Store a compiled template, if the cache can be written."""
        with suppress(OSError):
            os.makedirs(self.directory, exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=CompiledTemplates(__file__),
    )
    environment.globals.update(rows_per_page=ROWS_PER_PAGE, game_rows=game_rows)
    environment.filters.update(
        chance=show_chance,
        counted=plural,
        lines=lambda text: escape(printable_lines(text)),
        ordinal=ordinal,
        percent=percent,
        points=points,
        signed=signed,
        stat=lambda value: format_stat(value).replace("-", "−"),
        time=lambda ms: show_time(ms).replace(" ", "\N{NO-BREAK SPACE}"),
        trusted=Markup,
    )
    return environment
