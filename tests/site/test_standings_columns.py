"""The terminal and the site take the columns of a stage's standings from one declaration."""

import io
import re

from sites import play_contest, random_bots

from referee.contest import read_contest
from referee.output.site import contest as contest_site
from referee.output.site.build import build_site
from referee.output.standings_columns import Column, stage_columns
from referee.output.terminal import standings as terminal
from referee.output.terminal.style import Styler


def test_a_new_column_is_shown_in_the_terminal_and_on_the_site(tmp_path, monkeypatch):
    def with_one_more(stage, medium):
        return [*stage_columns(stage, medium), Column("Extra", lambda line: 700 + line.games)]

    for module in (contest_site, terminal):
        monkeypatch.setattr(module, "stage_columns", with_one_more)
    stages = [{"name": "heats", "format": "round-robin", "games": 2}]
    out = play_contest(tmp_path, random_bots(3), stages)

    lines = terminal.stage_table(read_contest(out).stages[0], Styler(io.StringIO()), 120)
    assert [line.split()[-1] for line in lines] == ["Extra", "704", "704", "704"]
    page = (build_site(out).page.parent / "stages/1-heats.html").read_text("utf-8")
    assert re.findall(r">(Extra|704)<", page) == ["Extra", "704", "704", "704"]
