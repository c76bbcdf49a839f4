"""The shell script that compiles a main file, run in a copy of the bot."""

import shlex
from collections.abc import Callable
from pathlib import PurePosixPath

from referee.bots.includes import c_includes, has_entry_point
from referee.bots.java import java_names
from referee.bots.languages import CLASSES, PROGRAM, language_of
from referee.bots.source import Source

_HEADERS = (".h", ".hh", ".hpp")


def compile_script(source: Source, language: str, compiler: str) -> str:
    return _SCRIPTS[language](source, compiler)


def _companions(source: Source) -> list[PurePosixPath]:
    """The other files in the main file's language, less those that are programs themselves."""
    return [
        PurePosixPath(name)
        for name, path in sorted(source.files.items())
        if language_of(name) == source.recipe.language
        and name != source.recipe.main
        and not has_entry_point(path)
    ]


def _c_inputs(source: Source) -> list[str]:
    """Where to look for headers, and the files to link: those that no other includes."""
    included = {
        PurePosixPath(found).name
        for name, path in source.files.items()
        if language_of(name) == source.recipe.language or name.lower().endswith(_HEADERS)
        for found in c_includes(path)
    }
    units = [source.recipe.main, *(u for u in _companions(source) if u.name not in included)]
    folders = dict.fromkeys([str(PurePosixPath(source.recipe.main).parent), ".", "include"])
    return [*(f"-I{folder}" for folder in folders), *(f"./{unit}" for unit in units)]


def _c(source: Source, compiler: str) -> str:
    flags = ["-O2", "-pthread", "-o", PROGRAM, "-x", "c"]
    return shlex.join([compiler, *flags, *_c_inputs(source), "-lm"])


def _cpp(source: Source, compiler: str) -> str:
    flags = ["-O2", "-std=gnu++20", "-pthread", "-o", PROGRAM, "-x", "c++"]
    return shlex.join([compiler, *flags, *_c_inputs(source)])


def _rust(source: Source, compiler: str) -> str:
    flags = ["-O", "--edition=2021", "--crate-name=bot", "-Cstrip=debuginfo", "-o", PROGRAM]
    return shlex.join([compiler, *flags, f"./{source.recipe.main}"])


def _go(source: Source, compiler: str) -> str:
    main = PurePosixPath(source.recipe.main)
    package = [
        f"./{file}"
        for file in _companions(source)
        if file.parent == main.parent and not file.name.endswith("_test.go")
    ]
    modules = "on" if "go.mod" in source.files else "off"
    settings = f"CGO_ENABLED=0 GOTOOLCHAIN=local GOFLAGS=-buildvcs=false GO111MODULE={modules}"
    # Go refuses or skips files with names such as _old.go and my_test.go.
    plain = main.name[0].isalnum() and not main.name.endswith("_test.go")
    proper = main if plain else main.with_name("referee-main.go")
    go_build = shlex.join([compiler, "build", "-o", PROGRAM, f"./{proper}", *package])
    return f"{_renaming(main, proper)}{settings} {go_build}"


def _java(source: Source, compiler: str) -> str:
    main = PurePosixPath(source.recipe.main)
    names = java_names(source.files[source.recipe.main])
    # javac wants a public class in a file of that name, whatever the author called the file.
    proper = main.with_name(f"{names.public}.java")
    roots = ":".join(str(folder) for folder in main.parents[: len(names.package) + 1])
    flags = ["-J-Xmx1g", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-proc:none"]
    flags += ["-encoding", "UTF-8", "-d", CLASSES, "-sourcepath", roots]
    package = [file for file in _companions(source) if file.parent == main.parent]
    javac = [compiler, *flags, *(f"./{file}" for file in (proper, *package))]
    return f"{_renaming(main, proper)}mkdir -p {CLASSES}\n{shlex.join(javac)}"


def _renaming(old: PurePosixPath, new: PurePosixPath) -> str:
    return "" if old == new else shlex.join(["mv", f"./{old}", f"./{new}"]) + "\n"


_SCRIPTS: dict[str, Callable[[Source, str], str]] = {
    "c": _c,
    "cpp": _cpp,
    "rust": _rust,
    "go": _go,
    "java": _java,
}
