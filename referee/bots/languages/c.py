"""Bots in C, and all that C++ shares with them: headers, Make and CMake."""

import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from referee.bots.file_kinds import is_auxiliary, is_copy, is_third_party, stem_of
from referee.bots.languages.building import (
    first_that_works,
    project_files,
    recode_script,
    shipped_script,
)
from referee.bots.languages.interface import (
    PROGRAM,
    DeclaredMain,
    Language,
    Starter,
    source_text,
    words_in,
)
from referee.bots.source import Source
from referee.bots.toolchains import Tool

GCC = Tool(("gcc", "cc", "clang"), "gcc")
GXX = Tool(("g++", "c++", "clang++"), "g++")
CPP_SUFFIXES = (".cpp", ".cc", ".cxx")
CPP_FLAGS = ("-std=gnu++20", "-x", "c++")
_MAKE, _CMAKE = Tool(("make", "gmake"), "make"), Tool(("cmake",), "cmake")
_HEADERS = (".h", ".hh", ".hpp")
_PROJECT_FILES = {"make": ("GNUmakefile", "makefile", "Makefile"), "cmake": ("CMakeLists.txt",)}
_MOST_IN_LIBRARY = 200  # files; the script must fit in one argument
_OBJECTS = ".referee-objects"


class C(Language):
    """Compiles C directly, or with the project's Makefile or CMakeLists.txt."""

    suffixes: tuple[str, ...] = (".c",)
    compiler = GCC
    build_tools = (_MAKE, _CMAKE)
    starter = Starter("bot.c", 'view(game, "%s")')
    flags: tuple[str, ...] = ("-x", "c")
    missing_dependency = (
        r"fatal error: '?([^\s:']+)(?:: No such file|' file not found)|cannot find -l([\w+-]+)"
        r'|Could NOT find (\w+)|configuration file provided by\s+"(\w+)'
    )
    dependency_advice = "put its source in the bot's folder"

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        for name in _included_names(file):
            yield from (file.parent / name, top / name)

    def declared_mains(self, files: Mapping[str, Path]) -> Iterator[DeclaredMain]:
        for project in (*_PROJECT_FILES["make"], *_PROJECT_FILES["cmake"]):
            text = source_text(files[project]) if project in files else ""
            named = set(re.findall(r"(?<![\w-])([\w-]++)\.(?:c|cpp|cc|cxx|o)\b", text))
            # A pattern may take in files that it does not name.
            firm = not re.search(r"\*\.c|aux_source_directory", text)
            own = (file for file in files if self.owns(file) and stem_of(file) in named)
            yield from (DeclaredMain(file, project, firm) for file in own)

    def project(self, source: Source) -> str:
        # A Makefile beside CMake's file is likely to be one that CMake wrote, for another machine.
        tools = (tool for tool in ("cmake", "make") if project_files(source, *_PROJECT_FILES[tool]))
        return next(tools, "")

    def compile_script(self, source: Source, compiler: str) -> str:
        """Return a script that tries each way to build the bot.

        The plain build is optimised and needs no other tool, so it comes first, unless the project
        defines macros.
        """
        scripts, blamed = [self._whole_script(source, compiler)], -1
        own = [file for file in source.files if _is_c_family(file) and not is_third_party(file)]
        if 1 < len(own) <= _MOST_IN_LIBRARY or source.recipe.main.endswith(".C"):
            scripts.append(_library_script(source, own))
        if tool := source.recipe.project:
            place = project_files(source, *_PROJECT_FILES[tool])[-1]
            blamed = 0 if _defines_macros(source, place) else 1
            scripts.insert(blamed, _tool_script(source, place))
        recoded = recode_script(source, filter(_is_c_family, source.files), strict=False)
        return recoded + first_that_works(scripts, blamed)

    def _whole_script(self, source: Source, compiler: str) -> str:
        """Return one command that compiles the main file and each file that no other includes."""
        main = PurePosixPath(source.recipe.main)
        included = {
            PurePosixPath(found).name
            for name, path in source.files.items()
            if self.owns(name) or name.lower().endswith(_HEADERS)
            for found in _included_names(path)
        }
        units = [main, *(unit for unit in self.companions(source) if unit.name not in included)]
        inputs = [*_include_flags(main), *(f"./{unit}" for unit in units)]
        return shlex.join([compiler, "-O2", "-pthread", "-o", PROGRAM, *self.flags, *inputs, "-lm"])


def _library_script(source: Source, own: list[str]) -> str:
    """Return a script that makes a library of the other C and C++ files, and links against it.

    The linker then takes only what is needed, so a stray or broken file does no harm.
    """
    main = source.recipe.main
    headers = [PurePosixPath(file) for file in own if file.lower().endswith(_HEADERS)]
    folders = dict.fromkeys(folder for header in headers for folder in header.parents)
    flags = ["-O2", "-pthread", *_include_flags(PurePosixPath(main))]
    flags += [f"-idirafter./{folder}" for folder in folders]
    units = [file for file in own if file != main and not file.lower().endswith(_HEADERS)]
    units.sort(key=lambda file: (is_auxiliary(file), is_copy(file)))
    lines = [f"mkdir -p {_OBJECTS}", f"set -- {shlex.join(flags)}"]
    for number, unit in enumerate([main, *units]):
        compiler = [GXX.word(), *CPP_FLAGS] if _is_cpp(unit) else [GCC.word(), "-x", "c"]
        output = f"{_OBJECTS}/{number:05}.o"
        command = f'{shlex.join([*compiler, "-c", f"./{unit}", "-o", output])} "$@"'
        quiet = " 2>/dev/null" if is_auxiliary(unit) else ""
        lines.append(f"{command} -Dmain=main_{number}{quiet} || :" if number else command)
    linker = (GXX if any(map(_is_cpp, [main, *units])) else GCC).word()
    lines.append(f"ar rcs {_OBJECTS}/all.a {_OBJECTS}/*.o")
    inputs = [f"{_OBJECTS}/00000.o", f"{_OBJECTS}/all.a", "-lm"]
    lines += [shlex.join([linker, "-pthread", "-o", PROGRAM, *inputs]), f"rm -r {_OBJECTS}"]
    return "\n".join(lines)


def _tool_script(source: Source, place: PurePosixPath) -> str:
    """Return a script that builds with Make or CMake, and then finds the program that was made."""
    folder, stamp = f"./{place.parent}", ".referee-stamp"
    if source.recipe.project == "cmake":
        settings = ["CMAKE_BUILD_TYPE=Release", "BUILD_TESTING=OFF"]
        settings.append("FETCHCONTENT_FULLY_DISCONNECTED=ON")
        configure = ["-S", folder, "-B", ".referee-cmake", *(f"-D{each}" for each in settings)]
        commands = [[_CMAKE.word(), *configure], [_CMAKE.word(), "--build", ".referee-cmake"]]
    else:
        # -B, since object files that were handed in may be another machine's.
        commands = [[_MAKE.word(), "-B", "-s", "-C", folder]]
        # Empty folders for its products are lost on the way here.
        text = source_text(source.files[str(place)])
        if "mkdir" not in text:
            empty = sorted(set(re.findall(r"(?m)(?<![\w./])(bin|obj|build|out)(?=/|$)", text)))
            commands.insert(0, ["mkdir", "-p", folder, *(f"{folder}/{name}" for name in empty)])
    main = PurePosixPath(source.recipe.main).name
    find = shlex.join(["/bin/sh", "-ec", shipped_script("made_program.sh"), "sh", stamp, main])
    lines = [f"export CFLAGS=-O2 CXXFLAGS=-O2\ntouch {stamp}", *map(shlex.join, commands)]
    return "\n".join([*lines, f"made=$({find})", f'ln -sf "$made" {PROGRAM}'])


def _defines_macros(source: Source, place: PurePosixPath) -> bool:
    """Whether the project sets a macro that its code uses, so that a plain build would differ."""
    text = source_text(source.files[str(place)])
    settings = re.findall(r"(?:\s|=|\()-D ?(\w+)|compile_definitions\s*+\(([^)]*)", text)
    macros = set(re.findall(r"\b[A-Z]\w*", " ".join(map("".join, settings))))
    macros = {macro for macro in macros if not re.search("DEBUG|TEST|LOCAL", macro)}
    sources = (path for file, path in source.files.items() if _is_c_family(file))
    return bool(macros) and any(macros & words_in(path) for path in sources)


def _include_flags(main: PurePosixPath) -> list[str]:
    return [f"-I{folder}" for folder in dict.fromkeys([str(main.parent), ".", "include"])]


def _is_cpp(file: str) -> bool:
    return file.endswith(".C") or file.lower().endswith(CPP_SUFFIXES)


def _is_c_family(file: str) -> bool:
    return file.lower().endswith((".c", *CPP_SUFFIXES, *_HEADERS))


def _included_names(path: Path) -> list[str]:
    return re.findall(r'#\s*+(?:include|embed)\s*+["<]([^">\n\0]{1,255}+)[">]', source_text(path))
