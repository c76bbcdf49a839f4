import shlex
from pathlib import PurePosixPath

from referee.bots.languages.interface import PROGRAM, Language, Starter, renaming
from referee.bots.source import Source
from referee.bots.toolchains import Tool


class Go(Language):
    suffixes = (".go",)
    compiler = Tool(("go",), "golang-go", "version", ask_for_root=("env", "GOROOT"))
    out_of_memory = "runtime: out of memory"
    starter = Starter("bot.go", 'game.View["%s"]', ("golang",))

    def compile_script(self, source: Source, compiler: str) -> str:
        main = PurePosixPath(source.recipe.main)
        package = [
            f"./{file}"
            for file in self.companions(source)
            if file.parent == main.parent and not file.name.endswith("_test.go")
        ]
        modules = "on" if "go.mod" in source.files else "off"
        settings = f"CGO_ENABLED=0 GOTOOLCHAIN=local GOFLAGS=-buildvcs=false GO111MODULE={modules}"
        # Go refuses or skips files with names such as _old.go and my_test.go.
        plain = main.name[0].isalnum() and not main.name.endswith("_test.go")
        proper = main if plain else main.with_name("referee-main.go")
        go_build = shlex.join([compiler, "build", "-o", PROGRAM, f"./{proper}", *package])
        return f"{renaming(main, proper)}{settings} {go_build}"
