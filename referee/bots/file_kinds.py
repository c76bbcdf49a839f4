"""Tells what kind of file something is: an archive, a document, a test, or no part of a bot.

The names of junk, such as .DS_Store and .git, are in `referee.base.junk`.
"""

import os
import re
from pathlib import Path

from referee.base.files import OUTPUT_FOLDER
from referee.base.junk import is_in_junk, is_junk

# RAR, 7z and Zstandard are listed only so that they are refused with a reason.
_ARCHIVE = r"(?i)(?<=[^/])(\.tar)?\.(zipx?|tar|t?gz|t?bz2?|t?xz|t?zst|rar|7z)\Z"
_REPORT = r"(?i)\.(pdf|docx?|odt|rtf|pages|pptx?|odp|mp4|mov|mkv|webm)\Z"
_NOTE = (
    r"(?i)(\.(txt|md|rst|tex|html?|csv|xlsx?|png|jpe?g|gif|svg|heic|url|log)"
    r"|(\A|/)(readme|licen[sc]e|\.gitignore|\.gitattributes))\Z"
)
# The files that mark a virtual environment, and a build tool's output.
TOOLS_MARKS = ("/pyvenv.cfg", "/CACHEDIR.TAG")


def is_archive(name: str) -> bool:
    """Whether a file is named as an archive."""
    return bool(re.search(_ARCHIVE, name))


def is_unsupported_archive(name: str) -> bool:
    """Whether a file is named as a kind of archive that referee cannot read."""
    return name.lower().endswith((".rar", ".7z", "zst"))


def archive_stem(name: str) -> str:
    """Return an archive's name without its suffixes, such as .tar.gz."""
    return re.sub(_ARCHIVE, "", name)


def program_name(file: str) -> str:
    """Return a file's name without its suffix. A version number, as in owl-4.0.2, stays whole."""
    path = Path(file)
    return path.name if re.match(r"\.v?\d", path.suffix) else path.stem


def is_tool_output(folder: Path) -> bool:
    """Whether a folder holds the mark of a virtual environment or of a build tool's cache."""
    return any(os.path.exists(f"{folder}{mark}") for mark in TOOLS_MARKS)


def is_report(name: str) -> bool:
    """Whether a file is named as one for people alone, such as a PDF or a video."""
    return bool(re.search(_REPORT, name))


def is_document(path: str) -> bool:
    """Whether a file is surely no program, though a bot may read it."""
    return is_report(path) or is_in_junk(path) or bool(re.search(_NOTE, path))


def is_left_out(path: Path) -> bool:
    """Whether a file or folder is no part of a bot, even inside the bot's folder."""
    if os.path.isdir(path):
        return os.path.islink(path) or is_junk(path.name) or is_generated_folder(path)
    return is_junk(path.name) or is_log(path.name) or not os.path.isfile(path)


def is_log(name: str) -> bool:
    """Whether a file is a bot's own log, which changes as it plays and so is never hashed."""
    return name.endswith(".log")


def is_generated_folder(folder: Path) -> bool:
    """Whether a folder is a virtual environment, a build tool's cache or referee's own output."""
    return folder.name == OUTPUT_FOLDER or is_tool_output(folder) or is_run_output(folder)


def is_run_output(folder: Path) -> bool:
    """Whether a folder holds a run. It reads run.yaml, since a bot may have one of its own."""
    path = folder / "run.yaml"
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return b"referee-run/" in file.read(4096)


# What follows never leaves a file out. It only helps to choose the main file and what to link.
_THIRD_PARTY = re.compile(
    r"(^|/)(node_modules|site-packages|CMakeFiles|gradle/wrapper|\.[^/]+)/|(^|/)(mvnw|gradlew)$"
)
_AUXILIARY_FOLDERS = re.compile(
    r"tests?|testing|__tests__|spec|bench(es|marks?)?|examples?|docs?|scripts|tools|coverage"
    r"|build|cmake-build-.*|target|out|dist|vendor|old|backups?",
    re.IGNORECASE,
)
_AUXILIARY_STEMS = re.compile(
    r"(?i:tests?([_-].*)?|.*[_.-](tests?|spec|config)|\..*"
    r"|conftest|setup|noxfile|gulpfile|configure|build|compile|install)"
    r"|Test[A-Z].*|.*[a-z]Tests?"
)
_AUXILIARY_SCRIPTS = re.compile(
    r"(.*/)?(clean|deploy|submit|package|lint|format)(\.sh)?", re.IGNORECASE
)
_HELPERS = re.compile(
    r"(.*[_-])?(train|tun(e|ing)|bench|sim(ulat|$)|eval|plot|analy[sz]|visuali[sz]|self_?play"
    r"|gen(erat|_)|arena|tournament|debug|demo).*",
    re.IGNORECASE,
)
_COPIES = re.compile(r".*(\(\d+\)|[ _-](old|bak|backup|copy)( \d+)?)|old[_-].*", re.IGNORECASE)


def stem_of(file: str) -> str:
    """Return the last part of a path, without its suffix."""
    name = file.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def is_third_party(file: str) -> bool:
    """Whether a package manager or a build tool put a file there."""
    return bool(_THIRD_PARTY.search(file))


def is_auxiliary(file: str) -> bool:
    """Whether a file's path marks it as a test, a build script, build output or the like."""
    # Below Maven's src/main/java, folders are packages, such as com/example.
    folders = re.split(r"(?:^|/)(?:main/java|com|org)/", file)[0].split("/")
    in_such_a_folder = any(map(_AUXILIARY_FOLDERS.fullmatch, folders))
    is_named_so = _AUXILIARY_STEMS.fullmatch(stem_of(file)) or _AUXILIARY_SCRIPTS.fullmatch(file)
    return in_such_a_folder or is_third_party(file) or bool(is_named_so)


def is_helper_script(file: str) -> bool:
    """Whether a file is named as a script for training, tuning or plotting.

    A file called main goes by its folder's name, as in cmd/train/main.go.
    """
    named = file.rpartition("/")[0] if stem_of(file) in ("main", "__main__") else file
    return bool(_HELPERS.fullmatch(stem_of(named)))


def is_copy(file: str) -> bool:
    """Whether a file is named as a backup, as in `bot (1).py` or `bot_old.py`."""
    return bool(_COPIES.fullmatch(stem_of(file)))
