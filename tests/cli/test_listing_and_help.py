import re
import runpy
import shlex

import pytest
from support import ROOT, run, run_json
from typer.main import get_command
from typer.testing import CliRunner

from referee import __version__
from referee.cli.app import make_app

app = make_app()
COMMANDS = get_command(app).commands


def test_games_lists_players_and_options():
    shown = run("games").stdout
    assert "dominoes (2 players): " in shown
    assert re.search(r"dendoku \(2 to 8 players\): .+\n  rack_size=5 +\w.*\(1 to 9\)", shown)
    dendoku = next(game for game in run_json("games")["games"] if game["name"] == "dendoku")
    defaults = {option["name"]: option["default"] for option in dendoku["options"]}
    assert defaults == {
        "rack_size": 5,
        "penalty": 20,
        "diagonals": True,
        "line_score": "sum",
        "team_size": 1,
    }


def test_bots_lists_each_sample_with_a_description():
    shown = run("bots", "dominoes").stdout
    assert re.search(r"^  heavy +\w", shown, re.M)
    assert "greedy" not in shown
    bots = run_json("bots")["bots"]
    assert {("dominoes", "random"), ("dendoku", "random"), ("dendoku", "greedy")} <= {
        (bot["game"], bot["name"]) for bot in bots
    }
    assert all(bot["description"] for bot in bots)


def test_the_version_and_bad_usage():
    assert run("--version").stdout == f"referee {__version__}\n"
    assert "No such command" in run("paly", expect=2).stderr


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_has_examples_that_use_real_commands_and_flags(name):
    shown = CliRunner().invoke(app, [*name.split(), "--help"])
    assert shown.exit_code == 0
    examples = re.findall(r"^    referee (.*)", shown.stdout, re.M)
    assert examples
    for example in examples:
        command, *words = shlex.split(example)
        flags = {flag for parameter in COMMANDS[command].params for flag in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags
        assert "{game}" not in example


def test_the_reference_is_up_to_date_and_has_every_flag_of_every_command():
    page = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    maker = runpy.run_path(str(ROOT / "docs/reference/make_commands.py"))
    assert page == maker["page"](), "run python docs/reference/make_commands.py"
    for name in COMMANDS:
        section = page.partition(f"## `referee {name}`\n")[2].partition("\n## ")[0]
        shown = CliRunner().invoke(app, [name, "--help"]).stdout.partition("\nOptions:")[2]
        flags = set(re.findall(r"^  (--[\w-]+)", shown, re.M))
        assert flags and flags <= set(re.findall(r"`(--[\w-]+)", section))


def test_help_lists_each_command_once_and_whole_under_who_needs_it():
    shown = CliRunner().invoke(app, ["--help"], terminal_width=78).stdout
    groups = shown.split("\nFor ")[1:]
    listed = [[line.split()[0] for line in group.splitlines()[1:]] for group in groups]
    assert [names[0] for names in listed] == ["new", "tournament", "replay", "check-game"]
    assert sorted(name for names in listed for name in names) == sorted(COMMANDS)
    assert "..." not in "".join(groups)
