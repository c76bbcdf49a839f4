"""The files of a project that are not its bot: tests, wrappers, build output and the like."""

import re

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


def is_foreign(file: str) -> bool:
    """Whether a package manager or a build tool put it there."""
    return bool(_FOREIGN.search(file))


def is_chore(file: str) -> bool:
    # Below Maven's src/main/java, folders are packages, such as com/example.
    folders = re.split(r"(?:^|/)(?:main/java|com|org)/", file)[0].split("/")
    in_chore_folder = any(map(_FOLDERS.fullmatch, folders))
    is_named_so = _NAMES.fullmatch(stem_of(file)) or _SHELL_CHORES.fullmatch(file)
    return in_chore_folder or is_foreign(file) or bool(is_named_so)


def is_helper_script(file: str) -> bool:
    """By its name, or by its folder's in cmd/train/main.go."""
    named = file.rpartition("/")[0] if stem_of(file) in ("main", "__main__") else file
    return bool(_HELPERS.fullmatch(stem_of(named)))


def is_copy(file: str) -> bool:
    return bool(_COPIES.fullmatch(stem_of(file)))
