"""Bots in Go."""

import re
import shlex
from pathlib import PurePosixPath

from referee.bots.languages.building import (
    first_that_works,
    project_files,
    recode_script,
    rename_script,
)
from referee.bots.languages.interface import PROGRAM, Language, Starter, source_text
from referee.bots.source import Source
from referee.bots.toolchains import Tool

_GO = Tool(("go",), "golang-go", "version", ask_for_root=("env", "GOROOT"))
_SETTINGS = "export CGO_ENABLED=0 GOTOOLCHAIN=local GOFLAGS=-buildvcs=false GOPROXY=off\n"


class Go(Language):
    """Compiles the main file with those beside it, or else its folder as a package."""

    suffixes = (".go",)
    compiler = _GO
    starter = Starter("bot.go", 'game.View["%s"]', ("golang",))
    missing_dependency = (
        r"(?:provid(?:es|ing) package|cannot find package|go: downloading) \"?([^\s\";:]+)"
        r"|(?:go: )?(\S+?)@\S+: (?:missing go.sum|module lookup disabled)"
    )
    dependency_advice = "run `go mod vendor` and hand in vendor/ too"

    def compile_script(self, source: Source, compiler: str) -> str:
        main = PurePosixPath(source.recipe.main)
        # Go refuses or skips files with names such as _old.go and my_test.go.
        plain = main.name[0].isalnum() and not main.name.endswith("_test.go")
        proper = main if plain else main.with_name("referee-main.go")
        beside = [
            PurePosixPath(name)
            for name in source.files
            if self.owns(name) and PurePosixPath(name).parent == main.parent
            if name != str(main) and not name.endswith("_test.go")
        ]
        programs = [file for file in beside if self.is_program(source.files[str(file)])]
        package = [f"./{file}" for file in sorted(set(beside) - set(programs))]
        modules = "on" if "go.mod" in source.files else "off"
        go_build = shlex.join([compiler, "build", "-o", PROGRAM, f"./{proper}", *package])
        scripts = [f"GO111MODULE={modules} {go_build}"]
        if source.whole_folder or len(source.files) > 1:
            scripts.append(_package_script(source, compiler, programs))
        recoded = recode_script(source, filter(self.owns, source.files), strict=True)
        return f"{recoded}{rename_script(main, proper)}{_SETTINGS}{first_that_works(scripts)}"


def _package_script(source: Source, compiler: str, other_programs: list[PurePosixPath]) -> str:
    """Return a script that builds the main file's folder as a package, with its tags and module."""
    lines = [shlex.join(["rm", "-f", *(f"./{file}" for file in other_programs)])]
    modules = project_files(source, "go.mod")
    for module in modules[:1]:
        # `go mod init` writes its author's version, which an older Go refuses unseen.
        asked = re.search(r"(?m)^go (\d{1,4})\.(\d{1,4})", source_text(source.files[str(module)]))
        installed = _GO.version_numbers()
        if asked and installed and tuple(map(int, asked.groups())) >= installed:
            edits = f"/^toolchain /d; s/^go .*/go {installed[0]}.{installed[1]}/"
            lines.append(shlex.join(["sed", "-i.referee", edits, f"./{module}"]))
    folder = shlex.quote(f"./{PurePosixPath(source.recipe.main).parent}")
    go_build = f'{shlex.quote(compiler)} build -o "$top/{PROGRAM}" .'
    lines += [f"top=$PWD\ncd {folder}", f"GO111MODULE={'on' if modules else 'off'} {go_build}"]
    return "\n".join(lines)
