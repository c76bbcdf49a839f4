"""The style sheets and scripts of pages, and the content security policy that allows no others."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from referee.errors import InputError
from referee.games import Game
from referee.games.catalog import module_file

_STATIC = Path(__file__).parent / "static"
_REPLAY_SCRIPTS = (
    *("dom.js", "frames.js", "picture.js", "conversation.js", "chart.js"),
    *("story.js", "prompts.js", "replay.js"),
)
_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'; font-src data:"
# `file:` is listed because not every browser matches 'self' for a page opened from disk.
LINKED_POLICY = f"{_NOTHING_ELSE}; img-src data:; style-src 'self' file:; script-src 'self' file:"


class Assets(NamedTuple):
    """The style sheet and the script of one kind of page."""

    style: str
    script: str

    def for_embedding(self) -> "Assets":
        """Return the same code, escaped so that it cannot end a style or script element."""
        return Assets(*(re.sub(r"(?i)<(/script|/style|!--)", r"<\\\1", code) for code in self))

    def embedded_policy(self) -> str:
        """Return a content security policy that allows only this code, by its hashes."""
        style, script = (b64encode(sha256(code.encode()).digest()).decode() for code in self)
        return (
            f"{_NOTHING_ELSE}; img-src data:;"
            f" style-src 'sha256-{style}'; script-src 'sha256-{script}'"
        )


def replay_assets(game: Game) -> Assets:
    """Return the style sheet and script of a replay, with the game's own drawing."""
    style, script = _drawing(game)
    return Assets(
        _base_style() + _static("replay.css", "board-for-two.css") + style,
        # The braces keep the drawing's variables out of the global scope.
        _static("theme.js", *_REPLAY_SCRIPTS) + f"{{\n{script}\n}}\n",
    )


class _ServedAssets(Assets):
    """The code of a page that talks to its server."""

    def embedded_policy(self) -> str:
        return f"{super().embedded_policy()}; connect-src 'self'"


@cache
def season_assets() -> Assets:
    """Return the style sheet and script of the pages that a season's server makes itself."""
    style = _base_style() + _static("site.css", "season.css")
    return _ServedAssets(style, _static("theme.js", "season.js"))


def shared_files(game: Game) -> dict[str, str]:
    """Return the text of each style sheet and script that a site's pages link to, by path."""
    replay = replay_assets(game)
    return {
        "assets/replay.css": replay.style,
        "assets/replay.js": replay.script,
        "assets/site.css": _base_style() + _static("site.css", "figures.css", "rules.css"),
        "assets/site.js": _static("theme.js", "site.js", "local-time.js"),
    }


@cache
def _static(*names: str) -> str:
    return "".join((_STATIC / name).read_text("utf-8") for name in names)


@cache
def _base_style() -> str:
    """Return base.css with its font inlined, so that a page needs no other file."""
    font = b64encode((_STATIC / "inter.woff2").read_bytes()).decode()
    return _static("base.css").replace("inter.woff2", f"data:font/woff2;base64,{font}")


def _drawing(game: Game) -> Assets:
    """Read the game's drawing script, and the style sheet beside it if there is one."""
    if not game.drawing:
        return Assets("", "")
    script = module_file(game).parent / game.drawing
    style = script.with_suffix(".css")
    try:
        return Assets(_text_of(style) if style.exists() else "", _text_of(script))
    except OSError as error:
        raise InputError(
            f"cannot read {error.filename}, the drawing of {game.name}: {error.strerror}"
        ) from None


def _text_of(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace")
