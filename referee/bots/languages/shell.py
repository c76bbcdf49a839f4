from referee.bots.languages.interface import Language, check_line_endings
from referee.bots.source import Source
from referee.bots.toolchains import Tool


class Shell(Language):
    suffixes = (".sh",)
    runtime = Tool(("bash", "sh"), "bash")

    def check(self, source: Source) -> None:
        check_line_endings(source.main_file, source.recipe.main)
