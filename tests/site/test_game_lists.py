from pathlib import Path

import referee
from referee.output.site.build import read_report
from referee.output.site.match import game_lists
from referee.runs.folder.rows import Row
from referee.runs.result import PlayedGame


def test_a_match_sorts_all_its_games_by_margin_and_lists_deals_lost_twice(page):
    referee.match("dominoes", ["heavy", "random"], games=104, seed=1, out="m", jobs=1)
    margins, lost = {}, {}
    for file in Path("m/games").iterdir():
        log = referee.load_log(file)
        (ranks, scores, _), seat = log.result, log.names.index("heavy")
        margins[int(file.stem)] = (ranks[1 - seat] - ranks[seat]) * abs(scores[0] - scores[1])
        if ranks[seat] == 2:
            lost.setdefault(log.place["set"], []).append(int(file.stem))

    def listed():
        page.wait_for_load_state()
        return [int(text) for text in page.locator(".games tbody th").all_inner_texts()]

    page.goto(referee.report("m").absolute().as_uri())
    page.locator(".lists div", has_text="By margin").get_by_text("heavy").click()
    order = listed()
    assert page.locator("td.margin").first.inner_text() == f"−{-min(margins.values())}"
    page.locator(".pager").get_by_text("2").click()
    assert [margins[number] for number in order + listed()] == sorted(margins.values())
    page.locator(".lists div", has_text="both seats").get_by_text("heavy").click()
    twice = sorted(number for games in lost.values() if len(games) == 2 for number in games)
    assert twice
    assert listed() == twice


def test_at_a_larger_table_a_margin_is_over_the_best_opponent_and_a_forfeit_has_none():
    def game(number, ranks, scores, forfeit=None):
        forfeits = [forfeit, None, None]
        row = Row("", "axy", ranks, scores, "", 0, forfeits, [], 0, 0, 0, {"set": number // 3})
        return PlayedGame(number, row, False, None)

    games = [
        game(0, [1, 2, 3], [2, 5, 9]),
        game(1, [3, 1, 2], [99, 1, 2], "crash"),
        game(2, [2, 3, 1], [4, 9, 0]),
        *(game(number, [2, 1, 3], [1, 0, 9]) for number in (3, 4, 5)),
    ]
    _, by_margin, lost = game_lists(games, ["a"])
    assert [by_margin.margins[each.number] for each in by_margin.games] == [-4, -1, -1, -1, None, 3]
    assert [each.number for each in lost.games] == [3, 4, 5]


def test_a_long_sorted_list_has_longer_pages_and_loses_no_game():
    referee.match("dominoes", ["heavy", "random"], games=2002, seed=1, out="m")
    pages = [page for page in read_report(Path("m"), None).pages() if "margin-1" in page.path]
    sizes = [len(page.values["list_page"].items) for page in pages]
    assert sizes == [500, 500, 500, 500, 2]
