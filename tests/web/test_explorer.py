"""The explorer in headless Chromium."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.web.marked_up import ODD_CORPUS, ODD_ITEM, TAGS

expect.set_options(timeout=30_000)


@pytest.fixture
def visit(browser, client):
    """Opens a page. Any script error, refused resource or request to another site fails the test."""
    page = browser.new_page(viewport={"width": 1360, "height": 900})
    home, faults = str(client.base_url), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))

    def open_page(name="", **state):
        page.goto(home + (name and f"#/{name}?{urlencode({'corpus': 'stays'} | state)}"))
        return page

    yield open_page
    page.close()
    assert faults == []


def card(page, title):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=title, exact=True))


def test_the_three_questions_take_a_few_clicks(visit):
    page = visit()
    page.get_by_label("Item").fill("Harbour")
    page.get_by_role("button", name="Apply").click()
    page.get_by_role("link", name="What sets it apart?").click()
    expect(card(page, "What sets them apart").locator(".bars").first).to_contain_text("terrace")

    page.go_back()
    page.get_by_role("link", name="What got worse").click()
    worst = card(page, "Worse and better").locator("tbody tr").first
    expect(worst).to_contain_text("breakfast")
    expect(worst).to_contain_text("worse")

    worst.get_by_text("terrible").click()
    expect(page.locator("dialog blockquote").first).to_contain_text("The breakfast was terrible.")
    expect(page.locator("dialog blockquote").first.locator("mark")).to_have_text(["breakfast", "terrible"])


def test_the_overview_offers_sql_and_csv(visit, served):
    page = visit("overview")
    expect(page.locator(".figure b").first).to_have_text("180")
    expect(card(page, "Ratings over time").locator(".bars .point").first).to_be_attached()
    expect(card(page, "Top words")).to_contain_text("German")
    expect(card(page, "Last load")).to_contain_text("36 added")
    expect(card(page, "Last recomputation")).to_contain_text("version 2")

    aspects = card(page, "Aspects")
    aspects.get_by_role("button", name="SQL").click()
    expect(aspects.locator("tbody .name")).to_have_text(
        [row["aspect"] for row in served.sql(aspects.locator("pre").inner_text())[:10]]
    )
    with page.expect_download() as download:
        aspects.get_by_role("link", name="CSV").click()
    assert "frühstück" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_click_on_the_map_opens_the_word(visit):
    page = visit("map", language="de", pos="NOUN")
    page.locator(".scatterlayer .point").first.click(force=True)
    expect(page.locator(".heading")).to_contain_text("Noun, German")


def test_a_words_page(visit):
    page = visit("word", word="high", pos="ADJ")
    expect(card(page, "Polarity by noun").locator("tbody a")).to_have_text(["quality", "price"])
    expect(card(page, "Trend").locator(".point").first).to_be_attached()
    expect(card(page, "Quotes").locator("mark").first).to_have_text("high")

    page.get_by_label("Word").fill("FRÜHSTÜCK")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Frühstück")
    expect(card(page, "Criticism")).to_contain_text("Es gab ein schlechtes Frühstück.")

    page.get_by_label("Word").fill("submarine")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("does not have the word")


def test_two_chosen_slices(visit):
    page = visit("compare", item="Park")
    page.get_by_label("Against").select_option("slice")
    page.locator("[name=against_item]").fill("Harbour")
    page.keyboard.press("Enter")
    expect(card(page, "Worse and better").locator("tbody tr").last).to_contain_text("better")
    expect(card(page, "Side by side").locator("h3")).to_contain_text(["Park", "Harbour"])


def test_the_lexicon_diff_search_and_classification(visit):
    page = visit("lexicon")
    expect(card(page, "Changes")).to_contain_text("unfreundlich")

    page.get_by_role("link", name="Search").click()
    page.get_by_label("Query").fill('"front desk"')
    page.keyboard.press("Enter")
    expect(card(page, "Matches").locator("mark").first).to_have_text("front desk")

    page.get_by_role("link", name="Classify").click()
    page.get_by_label("Text").fill("😀 The staff were friendly. The room was dirty.")
    page.get_by_role("button", name="Classify").click()
    expect(page.locator("mark.positive").filter(has_text="friendly")).to_have_text("friendly")
    expect(page.locator("mark.negative").filter(has_text="dirty")).to_have_text("dirty")


def test_markup_stays_text(visit):
    page = visit("word", corpus=ODD_CORPUS, item=ODD_ITEM, word="room")
    praise = card(page, "Praise").locator("blockquote").first
    expect(praise).to_contain_text(TAGS)
    expect(praise).to_contain_text(ODD_ITEM)
    expect(praise.locator("mark").first).to_have_text("room")
    page.get_by_role("link", name="Overview").click()
    expect(page.locator("h1")).to_have_text(f"{ODD_ITEM} in {ODD_CORPUS}")
    assert page.locator("main :is(img, script, u, i)").count() == 0


def test_an_empty_slice_says_so(visit):
    expect(visit("overview", item="Harbor").locator(".empty")).to_have_text("No review meets these conditions.")
