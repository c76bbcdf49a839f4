"""The replay's graph of the bots' own figures."""

from playwright.sync_api import expect
from replays import open_replay, played, turn_shown

from referee.engine.game_process import find_game

DOMINOES = find_game("dominoes")


def with_stats(stats_of):
    log = played(DOMINOES)
    log.turns = [turn._replace(stats=stats_of(n, turn.seat)) for n, turn in enumerate(log.turns, 1)]
    return log


def points(page, seat):
    drawn = page.get_attribute(f"#stat-chart .past.seat-{seat}", "points").split()
    return [tuple(map(float, point.split(","))) for point in drawn]


def test_the_graph_follows_the_game_and_a_seat_sees_only_its_own(page, tmp_path):
    log = with_stats(lambda n, seat: {"constructor": 0.5} if seat else {"n": 1000 * n})
    own = [n for n, turn in enumerate(log.turns, 1) if turn.seat == 0]
    open_replay(page, tmp_path, DOMINOES, log, f"#turn={own[2]}")
    assert sorted(page.locator("#stat option").all_inner_texts()) == ["constructor", "n"]
    page.select_option("#stat", "n")
    expect(page.locator("#stat-values")).to_have_text(f"{own[2]},000")
    heights = [y for _, y in points(page, 0)]
    assert heights[0] > heights[1] > heights[2]
    assert (len(heights), points(page, 1)) == (3, [])
    page.select_option("#view", "1")
    assert page.locator("#stat option").all_inner_texts() == ["constructor"]
    expect(page.locator("#stat-values")).to_have_text("0.5")
    assert points(page, 0) == []
    page.click("#stat-chart > svg", position={"x": 5, "y": 50})
    assert turn_shown(page) == 0


def test_there_is_no_graph_where_there_are_no_figures_to_see(page, tmp_path):
    open_replay(page, tmp_path, DOMINOES, with_stats(lambda n, seat: {"k": n} if seat else None))
    expect(page.locator("#stats")).to_be_visible()
    page.select_option("#view", "0")
    expect(page.locator("#stats")).to_be_hidden()


def test_extreme_figures_have_distinct_labels(page, tmp_path):
    def extremes(n, seat):
        return {"huge": (-1) ** n * 1e18, "tiny": n * 1e-320, "close": 10**9 + n, "zero": 0}

    open_replay(page, tmp_path, DOMINOES, with_stats(extremes), "#turn=5")
    for key in extremes(0, 0):
        page.select_option("#stat", key)
        labels = page.locator("#stat-chart text").all_text_contents()
        assert 2 <= len(set(labels)) == len(labels) <= 7
        assert all(0 <= y <= 132 for _, y in points(page, 0))
