"""Bots in Java."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee.bots.file_kinds import is_auxiliary, stem_of
from referee.bots.languages.building import first_that_works, recode_script, rename_script
from referee.bots.languages.interface import (
    DeclaredMain,
    Language,
    Starter,
    heap_mb,
    source_text,
    words_in,
)
from referee.bots.source import Source
from referee.bots.toolchains import Tool

_SETTINGS = "-XshowSettings:properties"
JAVA = Tool(("java",), "default-jdk-headless", "-version", (_SETTINGS, "-version"))
_CLASSES = ".referee-classes"
_COMMENT_OR_LITERAL = (
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    r'|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?'
    r"|'(?:\\.|[^'\\\n])*+'?"
)
_LANDMARK = (
    r"(?P<brace>[{}])"
    r"|\b(?P<public>public\s++(?:\w++\s++)?)?(?:class|record|enum|interface)\s++(?P<name>[\w$]+)"
    r"|\bvoid\s++main\b"
)
# As Maven, Gradle, Ant, a jar's manifest and Eclipse's launchers name the class to start.
_PROJECT_FILE = r"(.*/)?(pom\.xml|build\.(gradle(\.kts)?|xml)|MANIFEST\.MF|[^/]*\.launch)"
_MAIN_CLASS = r"(?i)main[-._]?(?:class(?:name)?|type)(?:\.set|\W{1,9}value)?\W{1,40}+([\w.]+)"


class Java(Language):
    """Compiles with javac alone, whatever build tool the project uses."""

    suffixes = (".java",)
    compiler = Tool(("javac",), JAVA.package, "-version", (f"-J{_SETTINGS}", "-version"))
    runtime = JAVA
    stack_flag = "-Xss{}k"
    starter = Starter("Bot.java", 'game.view.get("%s")')
    missing_dependency = r"error: package ([a-z]\w*\.[\w.]+) does not exist"
    dependency_advice = "put its jar in lib/"

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        text = source_text(file)
        declared = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", text))
        for name in sorted(set(re.findall(r"\b[A-Z]\w*", text)) - declared):
            yield file.parent / f"{name}.java"

    def declared_mains(self, files: Mapping[str, Path]) -> Iterator[DeclaredMain]:
        named = {
            name.rpartition(".")[2]: project
            for project, path in files.items()
            if re.fullmatch(_PROJECT_FILE, project)
            for name in re.findall(_MAIN_CLASS, source_text(path))
        }
        own = (file for file in files if self.owns(file) and stem_of(file) in named)
        return (DeclaredMain(file, named[stem_of(file)]) for file in own)

    def compile_script(self, source: Source, compiler: str) -> str:
        main, names = PurePosixPath(source.recipe.main), _names_in(source.main_file)
        # javac wants a public class in a file of that name, whatever the author called the file.
        proper = main.with_name(f"{names.public}.java")
        roots = ":".join(str(folder) for folder in main.parents[: len(names.package) + 1])
        javac = [compiler, "-J-Xmx1g", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1"]
        javac += ["-proc:none", "-encoding", "UTF-8", "-d", _CLASSES, "-sourcepath", roots]
        javac += ["-Xprefer:source", "-cp", ":".join([".", *_libraries(source)])]
        beside = (file for file in self.companions(source) if file.parent == main.parent)
        package = [str(file) for file in beside if file.stem != "module-info"]
        # javac finds other classes only in folders that match their packages.
        choices = dict.fromkeys([tuple(package), tuple(self._named_from_main(source))])
        scripts = [shlex.join([*javac, *(f"./{f}" for f in (proper, *each))]) for each in choices]
        # On the class path, a module's description only gets in the way.
        modules = [f"./{file}" for file in source.files if stem_of(file) == "module-info"]
        lines = [shlex.join(["rm", "-f", *modules]), f"mkdir -p {_CLASSES}"]
        lines += [first_that_works(scripts), *_resource_copies(source, names.package)]
        recoded = recode_script(source, filter(self.owns, source.files), strict=True)
        return recoded + rename_script(main, proper) + "\n".join(lines)

    def _named_from_main(self, source: Source) -> list[str]:
        """Return the files that the main one names, directly or through others.

        Of two classes with one name and package, it takes the one beside the main file.
        """
        main = source.recipe.main
        folder = main.rpartition("/")[0]
        classes: dict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
        for file in sorted(source.files, key=lambda file: file.rpartition("/")[0] != folder):
            if self.owns(file) and (not is_auxiliary(file) or file.rpartition("/")[0] == folder):
                classes[stem_of(file)].setdefault(_names_in(source.files[file]).package, file)
        classes.pop(stem_of(main), None)
        found = [main]
        for file in found:
            for name in classes.keys() & words_in(source.files[file]):
                found += classes.pop(name).values()
        return sorted(found[1:])

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        names = _names_in(source.main_file)
        places = [_CLASSES, *_libraries(source), *_resource_folders(source, names.package)]
        class_path = ":".join(f"{folder}/{place}" for place in places)
        return [*java_words(memory_mb), "-cp", class_path, ".".join([*names.package, names.main])]


def java_words(memory_mb: int) -> list[str]:
    """Return the start of a `java` command that fits in this memory and speaks UTF-8."""
    flags = [f"-Xmx{heap_mb(memory_mb)}m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
    encodings = [f"-D{stream}.encoding=UTF-8" for stream in ("file", "stdout", "stderr")]
    return [JAVA.path(), *flags, *encodings]


def _libraries(source: Source) -> list[str]:
    """Return the jars among a bot's files, less those that a build of it left behind."""
    from zipfile import is_zipfile

    jars = (file for file in sorted(source.files) if file.endswith(".jar") and ":" not in file)
    wanted = (jar for jar in jars if not is_auxiliary(jar) or re.search("depend|vendor", jar))
    return [jar for jar in wanted if is_zipfile(source.files[jar])]


def _resource_folders(source: Source, package: tuple[str, ...]) -> list[str]:
    """Return the folders to put on the class path, so that the bot finds its resources."""
    found = (re.match(r"(?:[^:]*/)?res(?:ources?)?(?=/)", file) for file in source.files)
    folders = sorted({each[0] for each in found if each and not is_auxiliary(f"{each[0]}/x")})
    parents = PurePosixPath(source.recipe.main).parents
    return [*folders[:20], str(parents[min(len(package), len(parents) - 1)])]


def _resource_copies(source: Source, package: tuple[str, ...]) -> Iterator[str]:
    """Yield a command to copy resources to the main class, if its folder is not its package's."""
    folder = PurePosixPath(source.recipe.main).parent
    if package and folder.parts[-len(package) :] != package:
        place = shlex.quote("/".join([_CLASSES, *package]))
        yield f"cp -Rn {shlex.quote(f'./{folder}')}/* {place} || :"


class JavaNames(NamedTuple):
    """The package and class names in a source file."""

    package: tuple[str, ...]
    public: str  # the class that the file must be named after
    main: str  # the class to start


def _names_in(path: Path) -> JavaNames:
    """Read the names that javac and java need, since the file's own name may not give them."""
    text = re.sub(_COMMENT_OR_LITERAL, " ", source_text(path), flags=re.DOTALL)
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", text)
    public = main = current = ""
    depth = 0
    for found in re.finditer(_LANDMARK, text):
        if found["brace"]:
            depth += 1 if found["brace"] == "{" else -1
        elif not found["name"]:
            # The public class's `main` wins over one in a helper class.
            main = current if not main or current == public else main
        elif depth == 0:
            current = found["name"]
            public = current if found["public"] else public
    main = main or public or "Main"
    return JavaNames(tuple(package[1].split(".")) if package else (), public or main, main)
