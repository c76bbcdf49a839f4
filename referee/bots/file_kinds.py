"""Tells from names alone what a file that was handed in is."""

import os
import re
from pathlib import Path

from referee.base.files import OUTPUT_FOLDER
from referee.base.junk import is_in_junk, is_junk

# The foreign ones are known only so that they are refused with a reason.
_ARCHIVE = r"(?i)(?<=[^/])(\.tar)?\.(zipx?|tar|t?gz|t?bz2?|t?xz|t?zst|rar|7z)\Z"
_REPORT = r"(?i)\.(pdf|docx?|odt|rtf|pages|pptx?|odp|mp4|mov|mkv|webm)\Z"
_NOTE = (
    r"(?i)(\.(txt|md|rst|tex|html?|csv|xlsx?|png|jpe?g|gif|svg|heic|url|log)"
    r"|(\A|/)(readme|licen[sc]e|\.gitignore|\.gitattributes))\Z"
)
# In a virtual environment, and in a build tool's output. A folder with one is no part of a bot.
TOOLS_MARKS = ("/pyvenv.cfg", "/CACHEDIR.TAG")


def is_archive(name: str) -> bool:
    return bool(re.search(_ARCHIVE, name))


def is_unsupported_archive(name: str) -> bool:
    return name.lower().endswith((".rar", ".7z", "zst"))


def archive_stem(name: str) -> str:
    return re.sub(_ARCHIVE, "", name)


def program_name(file: str) -> str:
    """A file's name without its suffix. The end of a version number, as in owl-4.0.2, is none."""
    path = Path(file)
    return path.name if re.match(r"\.v?\d", path.suffix) else path.stem


def is_tool_output(folder: Path) -> bool:
    return any(os.path.exists(f"{folder}{mark}") for mark in TOOLS_MARKS)


def is_report(name: str) -> bool:
    """Whether it is only for people."""
    return bool(re.search(_REPORT, name))


def is_document(path: str) -> bool:
    """Whether it is surely no program, though a bot may read it."""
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
    """Whether referee wrote this folder. A bot may well have a run.yaml of its own."""
    path = folder / "run.yaml"
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return b"referee-run/" in file.read(4096)


_FOREIGN = re.compile(
    r"(^|/)(node_modules|site-packages|CMakeFiles|gradle/wrapper|\.[^/]+)/|(^|/)(mvnw|gradlew)$"
)
_FOLDERS = re.compile(
    r"tests?|testing|__tests__|spec|bench(es|marks?)?|examples?|docs?|scripts|tools|coverage"
    r"|build|cmake-build-.*|target|out|dist|vendor|old|backups?",
    re.IGNORECASE,
)
_NAMES = re.compile(
    r"(?i:tests?([_-].*)?|.*[_.-](tests?|spec|config)|\..*"
    r"|conftest|setup|noxfile|gulpfile|configure|build|compile|install)"
    r"|Test[A-Z].*|.*[a-z]Tests?"
)
_SHELL_CHORES = re.compile(r"(.*/)?(clean|deploy|submit|package|lint|format)(\.sh)?", re.IGNORECASE)
_HELPERS = re.compile(
    r"(.*[_-])?(train|tun(e|ing)|bench|sim(ulat|$)|eval|plot|analy[sz]|visuali[sz]|self_?play"
    r"|gen(erat|_)|arena|tournament|debug|demo).*",
    re.IGNORECASE,
)
_COPIES = re.compile(r".*(\(\d+\)|[ _-](old|bak|backup|copy)( \d+)?)|old[_-].*", re.IGNORECASE)


def stem_of(file: str) -> str:
    name = file.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def is_third_party(file: str) -> bool:
    """Whether a package manager or a build tool put it there."""
    return bool(_FOREIGN.search(file))


def is_auxiliary(file: str) -> bool:
    # Below Maven's src/main/java, folders are packages, such as com/example.
    folders = re.split(r"(?:^|/)(?:main/java|com|org)/", file)[0].split("/")
    in_chore_folder = any(map(_FOLDERS.fullmatch, folders))
    is_named_so = _NAMES.fullmatch(stem_of(file)) or _SHELL_CHORES.fullmatch(file)
    return in_chore_folder or is_third_party(file) or bool(is_named_so)


def is_helper_script(file: str) -> bool:
    """By its name, or by its folder's in cmd/train/main.go."""
    named = file.rpartition("/")[0] if stem_of(file) in ("main", "__main__") else file
    return bool(_HELPERS.fullmatch(stem_of(named)))


def is_copy(file: str) -> bool:
    return bool(_COPIES.fullmatch(stem_of(file)))
