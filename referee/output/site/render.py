"""Fills the templates. Whatever a user or a bot wrote comes out as text."""

from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from referee.base.text import plural, printable, printable_lines
from referee.base.units import show_time
from referee.games.scores import in_decimals
from referee.output.site.assets import LINKED_POLICY, Assets
from referee.output.site.compiled_templates import CompiledTemplates
from referee.runs.matches.bot_stats import show_stat

ROWS_PER_PAGE = 100


class Link(NamedTuple):
    text: str
    href: str


def render(template: str, embedded: Assets | None = None, **values: Any) -> str:
    """A page holds its `embedded` style and script, or else links to those of its site."""
    policy = embedded.embedded_policy() if embedded else LINKED_POLICY
    return _environment().get_template(template).render(values, embedded=embedded, policy=policy)


def points(value: float) -> str:
    """4.5 as 4½, and thirds or sevenths to two places, or two digits if they are small."""
    whole, part = divmod(round(value, 6), 1)
    if value > 0 and (fraction := {0.25: "¼", 0.5: "½", 0.75: "¾"}.get(part)):
        return f"{whole:,.0f}{fraction}" if whole else fraction
    if part and abs(value) < 0.1:
        return in_decimals(float(f"{value:.2g}")).replace("-", "−")
    return (f"{value:,.2f}" if part else f"{whole:,.0f}").replace("-", "−")


def signed(value: float, places: int = 0) -> str:
    text = f"{abs(value):,.{places}f}"
    return text if round(value, places) == 0 else "+−"[value < 0] + text


def percent(share: float, places: int = 1) -> str:
    return f"{100 * share:.{places}f}%"


def ordinal(rank: int) -> str:
    teens = 11 <= rank % 100 <= 13
    return f"{rank:,}{'th' if teens else {1: 'st', 2: 'nd', 3: 'rd'}.get(rank % 10, 'th')}"


def _as_text(value: object) -> object:
    return printable(value) if type(value) is str else value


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
    environment.globals.update(rows_per_page=ROWS_PER_PAGE)
    environment.filters.update(
        counted=plural,
        lines=lambda text: escape(printable_lines(text)),
        ordinal=ordinal,
        percent=percent,
        points=points,
        signed=signed,
        stat=lambda value: show_stat(value).replace("-", "−"),
        time=lambda ms: show_time(ms).replace(" ", "\N{NO-BREAK SPACE}"),
        trusted=Markup,
    )
    return environment
