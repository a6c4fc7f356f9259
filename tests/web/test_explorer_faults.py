"""Ways in which a page could give the wrong answer, half of one, or none."""

import re
import shlex

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.awkward import COMPOUND, LONG_ITEMS
from tests.web.browsing import DESKTOP, PHONE, card, choose, conditions, csv_rows, settled


def test_every_name_on_the_map_opens_its_own_word(visit):
    page = visit("map")
    names = card(page, "The commonest words").locator("svg a")
    names.first.wait_for()
    names.first.locator("..").evaluate("names => names.closest('svg').scrollIntoView()")
    under_the_pointer = names.evaluate_all(
        """names => names.map(name => {
            const text = name.querySelector("text"), box = text.getBoundingClientRect();
            const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).closest("a");
            return [text.textContent.toLowerCase(), new URLSearchParams(hit.getAttribute("href")).get("word")];
        })"""
    )
    assert len(under_the_pointer) > 5
    assert [printed for printed, _ in under_the_pointer] == [opened for _, opened in under_the_pointer]
    names.first.click()
    expect(page.locator("h1")).to_have_text(re.compile(under_the_pointer[0][0], re.IGNORECASE))


def test_both_sides_are_kept_and_each_leads_to_its_own_sentences(visit):
    page = visit("compare", against="slice")
    choose(page, "Item", "Harbour", bar="Those")
    expect(conditions(page, "Those")).to_have_text(["Harbour"])
    choose(page, "Item", "Park", bar="These")
    expect(card(page, "Side by side").locator("h3")).to_have_text(["Park", "Harbour"])

    card(page, "What sets them apart").get_by_role("button", name="terrace").click()
    expect(page.locator("dialog blockquote").first).to_contain_text("Harbour")
    expect(page.locator("dialog")).not_to_contain_text("Park")


def test_a_filter_keeps_what_was_typed(visit):
    page = visit("search")
    page.get_by_label("Find sentences with").fill("rude")
    choose(page, "Item", "Park")
    expect(card(page, "Matches").locator(".extent")).to_contain_text("6 of 12")


def test_too_few_reviews_for_a_change_get_a_reason(visit):
    page = visit("compare", item="Harbour", where="trip=family", against="previous")
    expect(page.locator(".empty")).to_contain_text("18 reviews cannot show a change")

    page = visit("compare", item="Harbour", since="2024-01", until="2024-01", against="previous")
    expect(page.locator(".empty")).to_contain_text("no reviews to compare with: Harbour · Dec 2023")
    page.get_by_role("link", name="Find dates that have reviews").click()
    expect(card(page, "Side by side").locator(".figure:first-child b")).to_have_text(["24", "24"])


def test_a_list_whose_length_no_figure_gives_says_it_too(visit, served):
    sentences = len(served.quotes("stays", "rude", count=1000))
    expect(card(visit("word", word="rude"), "Sentences").locator(".extent")).to_contain_text(f"5 of {sentences}")


def test_a_list_says_how_much_of_it_shows_and_its_csv_has_all(visit, served):
    matches = card(visit("search", query="rude"), "Matches")
    expect(matches.locator(".extent")).to_contain_text("6 of 36")
    assert len(csv_rows(matches)) == 36
    matches.get_by_role("button", name="Show more").click()
    matches.get_by_text("18 of 36").get_by_role("button").click()
    expect(matches.locator("blockquote")).to_have_count(36)
    expect(matches.locator(".extent")).to_have_count(0)

    assert len(csv_rows(card(visit("lexicon"), "Changes"))) == len(served.lexicon.diff("stays"))
    aspects = card(visit("compare", item="Harbour", show="all"), "Worse and better")
    expect(aspects.locator("tbody tr")).to_have_count(len(served.compare_aspects("stays", item="Harbour")))


@pytest.fixture(scope="module")
def mixed(awkward):
    for language, text, rating in [
        ("en", "The top floor was dirty.", 1),
        ("en", "The room was clean.", 5),
        ("de", "Das Zimmer war top.", 5),
        ("de", "Das Zimmer war schmutzig.", 1),
    ]:
        awkward.ingest([{"text": text, "rating": rating}] * (6 if language == "en" else 4), "mixed", language=language)
    return "mixed"


def test_scores_in_a_mixed_corpus_belong_to_the_counts(visit, mixed):
    matches = card(visit("search", corpus=mixed, query="top"), "Matches")
    expect(matches.locator(".figure b")).to_have_text(["10", "4", "6"])
    english, german = matches.locator(".note").all_inner_texts()
    assert english.startswith("English: 0 positive, 6 negative. PMI −")
    assert german.startswith("German: 4 positive, 0 negative. PMI +")


def test_a_word_that_was_opened_by_a_link_changes_its_language(visit, mixed):
    page = visit("word", corpus=mixed, word="top", **{"in": "en"})
    expect(page.locator(".heading")).to_contain_text("English")
    choose(page, "Language", "German")
    expect(page.locator(".heading")).to_contain_text("German")
    expect(card(page, "Sentences").locator("blockquote").first).to_contain_text("Das Zimmer war top.")


def test_the_last_action_shows(visit):
    page, held = visit("search"), []
    page.route("**/aspects?*", lambda route: held.append(route))
    with page.expect_request("**/aspects?*"):
        page.get_by_role("link", name="Aspects").click()
    page.get_by_role("link", name="Classify").click()
    expect(page.locator("h1")).to_have_text("Classify")

    page.route(
        "**/classify?", lambda route: held.append(route) if "rude" in route.request.post_data else route.fallback()
    )
    for text in ("The staff were rude.", "The staff were friendly."):
        page.get_by_label("Text").fill(text)
        page.get_by_role("button", name="Classify").click()
    expect(page.locator(".evidence")).to_have_text("The staff were friendly.")
    with page.expect_request_finished():
        held[-1].continue_()
    page.evaluate("new Promise(done => setTimeout(done, 100))")
    expect(page.locator(".evidence")).to_have_text("The staff were friendly.")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_failed_action_can_be_repeated(visit):
    page = visit("search")
    page.route("**/search?*", lambda route: route.abort(), times=1)
    page.get_by_label("Find sentences with").fill("terrace")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("sentidb does not answer")
    page.get_by_role("button", name="Search").click()
    expect(card(page, "Matches")).to_contain_text("We sat on the terrace.")


@pytest.mark.parametrize(
    ("state", "cause", "way_on"),
    [
        ({"corpus": "happy"}, "None of these 12 reviews is negative", None),
        ({"corpus": "french"}, "These reviews are in French", None),
        ({"label": "positive"}, "is negative", "Show all ratings"),
        ({"item": "Harbor"}, "Harbour", "Remove all filters"),
        ({"item": "Adler", "language": "en"}, "No review meets all of these conditions", "Remove all filters"),
    ],
)
def test_an_empty_page_gives_its_real_cause(visit, state, cause, way_on):
    page = visit("map", **state)
    expect(page.locator(".empty, .error").first).to_contain_text(cause)
    if way_on:
        page.get_by_role("link", name=way_on).click()
        expect(card(page, "The commonest words").locator("svg")).to_be_visible()


def test_findings_say_how_many_reviews_were_not_read(visit, served):
    texts = ["The bed was hard and the room was loud.", "La chambre était propre et le personnel était très aimable."]
    served.ingest([{"text": text, "rating": 3} for text in texts], corpus="half read", index=False)
    try:
        expect(visit("overview", corpus="half read").locator("main")).to_contain_text("of 1 review in this corpus")
        assert "in this corpus" not in settled(visit("overview")).locator("main").inner_text()
    finally:
        served.delete("half read", everything=True)


def test_the_command_for_unrated_reviews_works(visit, served, command_on):
    page = visit("map", corpus="no ratings")
    expect(page.locator(".empty").first).to_contain_text("These reviews have no ratings")
    command_on(served)(*shlex.split(page.locator("code").filter(has_text="sentidb").inner_text())[1:])
    page.reload()
    expect(card(page, "The commonest words").locator("svg")).to_be_visible()
    page.get_by_role("link", name="Findings").click()
    expect(page.locator("main")).to_contain_text("model-labelled")


def test_an_old_bookmark_has_a_way_on(visit):
    page = visit("lexicon", corpus="deleted")
    expect(page.locator("h1")).to_have_text("There is no corpus “deleted”")
    expect(page.locator("#corpus")).to_have_text("Choose the reviews")
    page.get_by_role("link", name="stays").click()
    expect(card(page, "Changes")).to_contain_text("unfreundlich")

    page = visit("lexicon", old=99)
    expect(page.locator(".notice")).to_have_text(
        "Version 99 is no longer kept, so this compares version 1 with version 2."
    )


@pytest.mark.parametrize("window", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_long_names_leave_the_verdict_in_view(visit, window):
    sides = {"item": LONG_ITEMS[0], "against": "slice", "against_item": LONG_ITEMS[1]}
    for name, state in [
        ("overview", {}),
        ("aspect", {}),
        ("aspect", {"aspect": COMPOUND}),
        ("map", {}),
        ("compare", sides),
    ]:
        page = visit(name, window, corpus="long", **state)
        assert page.evaluate("document.documentElement.scrollWidth") <= window["width"], name
    verdict = card(page, "Worse and better").get_by_text("▼ Worse").bounding_box()
    assert verdict["x"] + verdict["width"] < window["width"]
    expect(conditions(page, "These")).to_have_text([LONG_ITEMS[0]])


def test_a_few_old_reviews_do_not_set_the_step(visit):
    page = visit("overview", corpus="app")
    trend = card(page, "Ratings over time")
    expect(trend.get_by_role("button", name="Month")).to_have_attribute("aria-pressed", "true")
    expect(trend.locator("[data-row]")).to_have_count(7)
    trend.get_by_role("button", name="Year").click()
    expect(trend.locator("[data-row]")).to_have_count(3)
    page.reload()
    expect(trend.locator("[data-row]")).to_have_count(3)
    trend.locator("[data-row]").first.click()
    expect(page.locator("dialog blockquote")).to_contain_text(["The design is ugly"])


def test_arrow_keys_move_through_a_selector_and_nothing_else(visit):
    page = visit("lexicon")
    address, versions = page.url, page.get_by_label("From version")
    versions.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(versions).to_be_focused()
    assert page.url == address
    page.get_by_role("button", name="Compare").press("Enter")
    expect(page).to_have_url(re.compile("old=1"))
    expect(settled(page).get_by_role("button", name="Compare")).to_be_focused()


@pytest.mark.parametrize(
    ("name", "state", "button"),
    [
        ("overview", {"corpus": "app"}, "Negative"),
        ("aspect", {}, "Item"),
        ("aspect", {"aspect": "room", "label": "negative"}, "Dates"),
        ("compare", {"item": "Harbour", "show": "all"}, "Rating"),
        ("search", {"query": "room"}, "Language"),
        ("map", {}, None),
        ("word", {"word": "high"}, None),
        ("lexicon", {"word": "dirty"}, None),
        ("classify", {}, None),
    ],
)
def test_axe_finds_nothing_serious(visit, name, state, button):
    def serious():
        found = Axe().run(settled(page)).response["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]

    page = visit(name, **state)
    assert serious() == []
    if button:
        page.get_by_role("button", name=button).first.click()
        assert serious() == []
