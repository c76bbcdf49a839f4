"""A real browser. Any console error, or any request that leaves the test's files, fails a test."""

from contextlib import closing

import pytest
from browsers import launch_chromium, launch_firefox, new_page
from playwright.sync_api import sync_playwright
from replays import MARKUP
from sites import CRASHER, play_contest

from referee.output.site.build import build_site


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    with closing(launch_chromium(playwright)) as browser:
        yield browser


@pytest.fixture(scope="session")
def firefox(playwright):
    with closing(launch_firefox(playwright)) as browser:
        yield browser


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def page(browser):
    page = new_page(browser)
    page.problems, page.requests_made = [], []
    page.on("console", lambda line: line.type == "error" and page.problems.append(line.text))
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("request", lambda request: page.requests_made.append(request.url))
    yield page
    page.close()
    assert page.problems == []
    local = ("file:", "data:", "http://127.0.0.1:")
    assert [url for url in page.requests_made if not url.startswith(local)] == []


@pytest.fixture(scope="session")
def cup(tmp_path_factory, own_build_cache):
    """The folder of a finished contest with awkward entrants, and with its site built."""
    folder = tmp_path_factory.mktemp("private-folder")
    (folder / "crasher.py").write_text(CRASHER)
    (folder / "broken").mkdir()
    (folder / "broken" / "bot.yaml").write_text(
        "build: sh -c 'echo COMPILER-SAID; exit 1'\nrun: ./bot"
    )
    names = [MARKUP, "../x", "X", "Long" * 14, "no"]
    bots = [{"name": name, "bot": "random"} for name in names] + ["crasher.py", "broken"]
    stages = [
        {"name": "<i>heats</i>", "format": "swiss", "rounds": 2, "games": 2, "advance": 3},
        {"name": "finals", "format": "double-elimination", "games": 2, "extra_sets": 0},
    ]
    out = play_contest(folder, bots, stages, name=f"Cup {MARKUP}")
    build_site(out)
    return out
