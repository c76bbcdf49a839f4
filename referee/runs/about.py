"""Keeps what a run's rules page and kit need, and its record does not hold.

That is the organiser's page with its pictures, and the files of a game that is not installed. They
are one zip in the run's folder, which is replaced whole and is no part of the digest.
"""

import json
import os
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.files import write_whole
from referee.base.text import plural, printable, printable_lines, quote
from referee.base.textfile import open_limited, whole_text
from referee.base.units import MB
from referee.base.zip_writer import Member, zip_bytes
from referee.bots.game_publishing import Secrets, divide_game_files, has_local_path
from referee.bots.source import Source
from referee.errors import InputError
from referee.games.catalog import game_file
from referee.games.options import format_value
from referee.runs.folder.own_files import RUN_NAMES
from referee.runs.programs import Programs, Run
from referee.runs.record import RunRecord

ABOUT_FILE = ".about.zip"
GAME_FOLDER = "game/"
_FACTS = "about.json"
_LARGEST_PAGE = MB
_ALL_PICTURES = 8 * MB
_PICTURE_TYPES = {
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}
_MOST_NAMED = 5


class AboutTerms(NamedTuple):
    """What a contest file says that bears on the rules page and the kit."""

    page: Path | None = None  # the organiser's, in Markdown
    deadline: datetime | None = None
    languages: Mapping[str, Mapping[str, Any]] = {}  # as a contest file has them
    private: Collection[Path] = ()  # files and folders that are never part of the kit


class About(NamedTuple):
    """What a run keeps for its rules page and kit, apart from the game's files."""

    text: str = ""
    pictures: Mapping[str, str] = {}  # each as a data: URL, by its address in the text
    deadline: str = ""
    languages: Mapping[str, Mapping[str, Any]] = {}
    game: str = ""  # the game's own file, under GAME_FOLDER
    description: str = ""  # of that game, since a report on an outside game may lack its file
    is_game_whole: bool = True
    private: Sequence[str] = ()  # the game's files that were ever secret, from the game's folder


class AboutSources(NamedTuple):
    """The page as it has just been read, and the paths that the kit must not hold."""

    about: About
    private: Collection[Path]


def read_page(terms: AboutTerms, warn: Callable[[str], None]) -> AboutSources:
    """Read the organiser's page and its pictures. Call it before anything is saved."""
    text, pictures = "", {}
    if path := terms.page:
        with open_limited(path, f"the about file {path}", "it", _LARGEST_PAGE) as file:
            # Text that is pasted from a web page may have no-break spaces, even after a `#`.
            text = whole_text(file).replace("\N{NO-BREAK SPACE}", " ")
        if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
            raise InputError(f"the about file {path} is not Markdown; save it as plain text")
        # Whoever writes a comment expects it to be hidden, and with HTML off it would be shown.
        text = printable_lines(re.sub(r"(?s)<!--.*?(-->|\Z)", "", text))
        pictures = dict(_read_pictures(text, path, warn))
    deadline = terms.deadline.isoformat(" ", "minutes") if terms.deadline else ""
    languages = {
        suffix: commands
        for suffix, commands in terms.languages.items()
        if not has_local_path(json.dumps(commands))
    }
    return AboutSources(About(text, pictures, deadline, languages), terms.private)


def keep_about(run: Run, record: RunRecord, bots: Programs, page: AboutSources | None) -> None:
    """Keep the page that `read_page` gave, and the game's files, in the folder of a saved run.

    With no `page`, the one that is there stays.
    """
    before = read_about(run.out)
    about, private = page or (before, ())
    members: list[Member] = []
    if main := game_file(run.game):
        remembered = (main.parent / name for name in before.private)
        paths = [*_run_paths(run.out), *private, *remembered, *_later_files(record, main.parent)]
        files = divide_game_files(run.game, _with_bots(paths, bots.sources.values()))
        top = os.path.commonpath([path.parent for path in (main, *files.published)])
        members = [
            Member.of_file(GAME_FOLDER + os.path.relpath(path, top), path)
            for path in files.published
        ]
        private_names, doubtful = (
            sorted(os.path.relpath(path, main.parent) for path in group)
            for group in (files.private, files.doubtful)
        )
        about = about._replace(
            game=os.path.relpath(main, top) if members else "",
            description=run.game.description,
            is_game_whole=not (private_names or doubtful),
            private=private_names,
        )
        if not about.is_game_whole and (before.is_game_whole or before.private != private_names):
            run.observer.warn(_describe_omission(bool(members), private_names, doubtful))
    path = run.out / ABOUT_FILE
    if not members and about == About():
        path.unlink(missing_ok=True)
        return
    facts = Member(_FACTS, json.dumps(about._asdict()).encode())
    content = zip_bytes([facts, *members], compress=False)
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content, private=True)


def read_about(out: Path) -> About:
    """Return what the run in `out` has kept, which may be nothing."""
    for member in read_members(out, _FACTS):
        facts = json.loads(member.content)
        return About(**{key: facts[key] for key in About._fields if key in facts})
    return About()


def read_members(out: Path, start: str) -> list[Member]:
    """Return the kept files whose names have this start."""
    path = out / ABOUT_FILE
    try:
        with zipfile.ZipFile(path) as kept:
            return [
                Member(each.filename, kept.read(each), bool(each.external_attr >> 16 & 0o100))
                for each in kept.infolist()
                if each.filename.startswith(start)
            ]
    except FileNotFoundError:
        return []
    except zipfile.BadZipFile:
        raise InputError(f"{path} is damaged; delete it, and resume to write it again") from None


def _read_pictures(text: str, page: Path, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    """Yield each picture that the page shows from a file, as its address and a data: URL."""
    if "![" not in text:
        return
    from base64 import b64encode
    from urllib.parse import unquote

    from referee.base.markdown import is_web_address, picture_addresses

    room = _ALL_PICTURES
    for address in picture_addresses(text):
        if is_web_address(address):
            continue
        path = page.parent / unquote(address).replace("\\", "/")
        if path.suffix.lower() not in _PICTURE_TYPES or not os.path.isfile(path):
            kinds = "PNG, JPEG, GIF, WebP or SVG"
            warn(f"{page} shows {quote(unquote(address), 200)}, and there is no such {kinds} file")
            continue
        if (room := room - path.stat().st_size) < 0:
            raise InputError(
                f"the pictures in {page} must come to {_ALL_PICTURES // MB} MB at most"
            )
        with open_limited(path, f"the picture {path}", "it", _ALL_PICTURES + 1) as file:
            content = b64encode(file.read()).decode()
        yield address, f"data:{_PICTURE_TYPES[path.suffix.lower()]};base64,{content}"


def _run_paths(out: Path) -> Iterator[Path]:
    """Yield the run's folder and the one that holds it, as a season's holds its tokens.

    The names in them are given too, since the game may lie in either folder.
    """
    out = out.resolve()
    yield from (out, *(out / name for name in RUN_NAMES), out.parent, out.parent / "private")


def _later_files(record: RunRecord, home: Path) -> Iterator[Path]:
    """Yield the files, such as maps, that only the options of a later stage name."""
    first, *later = ({*map(format_value, each.options.values())} for each in record.all_settings)
    return (home / value for value in set[str]().union(*later) - first if value)


def _with_bots(paths: Sequence[Path], sources: Iterable[Source]) -> Secrets:
    """Return these secrets and the bots' files. A bot may share all but its main file."""
    own, used = list(paths), list[Path]()
    for source in sources:
        places, main = source.places, source.recipe.main
        used += places.values()
        own += [places[main]] if main in places and not source.whole_folder else places.values()
    return Secrets(own, used)


def _describe_omission(has_game: bool, private: Sequence[str], doubtful: Sequence[str]) -> str:
    def show(names: Sequence[str]) -> str:
        more = len(names) - _MOST_NAMED
        shown = printable(", ".join(names[:_MOST_NAMED]))
        return shown + (f" and {plural(more, 'other file')}" if more > 0 else "")

    if not has_game:
        return f"the site's kit leaves out the game, since {show(private)} has a local path"
    reasons = [f"what is private ({show(private)})"] if private else []
    if doubtful:
        reasons.append(f"what the game does not name in full or list in `files` ({show(doubtful)})")
    return f"the site's kit has only part of the game; it leaves out {', and '.join(reasons)}"
