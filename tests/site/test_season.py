"""A whole season in a real browser, in the steps of docs/season.md."""

from pathlib import Path
from urllib.parse import urlsplit

from browsers import in_both_browsers
from playwright.sync_api import expect
from seasons import BROKEN, OUT, in_seconds, links, program, serving, write_contest
from support import run, wait_for

PATIENTLY = {"timeout": 120_000}
STAGES = [
    {"name": "groups", "format": "round-robin", "games": 2, "advance": 2},
    {"name": "finals", "format": "single-elimination", "games": 2},
]


def choose_file(page, name, content):
    Path(name).write_bytes(content)
    page.set_input_files("#file", name)


def drop_file(page, name, content):
    script = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        const event = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
        document.getElementById("drop").dispatchEvent(event);
    }"""
    page.evaluate(script, [name, content.decode()])


def expect_statuses(page, *statuses):
    expect(page.locator("#uploads .tag")).to_have_text(list(statuses), **PATIENTLY)


def test_three_entrants_from_their_first_uploads_to_a_revealed_final(page):
    Path("about.md").write_text("The winner gets **a cake**.")
    keys = {"stages": STAGES, "about": "about.md"}
    write_contest(**keys, deadline=in_seconds(3600))
    with serving() as server:
        page.goto(server.url)
        with page.expect_download() as kit:
            page.get_by_role("link", name="the kit").click()
        assert kit.value.failure() is None
        page.get_by_role("link", name="the rules").click()
        expect(page.locator("main")).to_contain_text("a cake")

        for number, (name, row) in enumerate(links().items()):
            page.goto(server.url + row["path"][1:])
            expect(page.locator("h1")).to_have_text(name)
            hand_in = drop_file if number else choose_file
            hand_in(page, "<u>bot.py", program(f"thinking as {name}", -(number % 2)))
            expect_statuses(page, "playing")
            expect(page.locator("#uploads")).to_contain_text("<u>bot.py")

        choose_file(page, "bot.py", BROKEN)
        expect_statuses(page, "refused", "playing")
        expect(page.locator("#uploads pre")).to_contain_text("<i>no luck</i>")
        expect(page.locator("#standing")).to_contain_text("of 3", **PATIENTLY)
        own_link = page.url
        page.get_by_role("link", name="Your games and stderr").click()
        expect(page.locator("main")).to_contain_text("thinking as Owl", **PATIENTLY)
        assert "thinking as Fox" not in page.content()
        page.goto("about:blank")
        server.kill()

    write_contest(**keys, deadline=in_seconds(10))
    with serving(port=urlsplit(server.url).port) as server:
        page.goto(own_link)
        expect_statuses(page, "refused", "playing")
        expect(page.locator("#deadline")).to_contain_text("has passed", **PATIENTLY)
        expect(page.locator("#drop")).to_be_hidden()
        assert server.upload(links()["Owl"]["token"], program())[0] == 403
        server.wait_until_it_says("The final has been played")
        page.reload()
        expect(page.get_by_role("link", name="Final")).to_have_count(0)
        assert server.ask("final/")[0] == 404

        run("report", OUT / "final", "--until", "groups")
        page.get_by_role("link", name="Final", exact=True).click(**PATIENTLY)
        expect(page.locator("main")).to_contain_text("<b>Yak</b>")
        expect(page.locator(".podium")).to_have_count(0)
        run("report", OUT / "final")
        page.reload()
        expect(page.locator(".podium li").first).to_be_visible()

        run("report", OUT / "final", "--all-entrants")
        page.goto(own_link)
        page.get_by_role("link", name="Your final").click()
        expect(page.locator("main")).to_contain_text("thinking as Owl")
        page.goto("about:blank")
    run("verify", OUT / "final", OUT / "ladder")
    sent = " ".join(url.partition("#")[0] for url in page.requests_made)
    assert not any(row["token"] in sent for row in links().values())


@in_both_browsers
def test_a_team_is_made_with_the_join_code_and_hands_in(page):
    write_contest(roster=None, join_code="sesame")
    with serving() as server:
        page.goto(server.url)
        page.get_by_label("Your team’s name").fill("<b>Owls")
        page.get_by_label("The join code").fill("guess")
        page.get_by_role("button", name="Make the team").click()
        expect(page.locator("#message")).to_have_text("That is not the join code.")
        page.problems[:] = [line for line in page.problems if "401" not in line]
        page.get_by_label("The join code").fill("sesame")
        page.get_by_role("button", name="Make the team").click()
        expect(page.locator("h1")).to_have_text("<b>Owls", **PATIENTLY)
        wait_for(lambda: page.evaluate("document.readyState") == "complete")
        assert page.url.endswith(links()["<b>Owls"]["path"])
        drop_file(page, "bot.py", program())
        expect_statuses(page, "playing")
        page.goto("about:blank")
