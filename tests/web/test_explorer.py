"""The explorer's pages in headless Chromium, used as a manager would."""

import re
import shlex

from playwright.sync_api import expect

from tests.conftest import Command
from tests.web.browsing import card, choose, conditions, serving, settled
from tests.web.marked_up import ODD_CORPUS, ODD_ITEM, TAGS


def test_the_first_screen_says_what_costs_stars_what_is_loved_and_what_is_new(visit):
    page = visit("overview", corpus="app")
    for title, finding in [("What costs stars", "login"), ("What people love", "design"), ("What is new", "login")]:
        expect(card(page, title).locator("a, button").filter(has_text=finding).first).to_be_in_viewport()
    expect(card(page, "What is new")).to_contain_text("May 2024")

    card(page, "What is new").locator("li button").first.click()
    expect(page.locator("dialog .extent")).to_contain_text("10 of 20")
    expect(page.locator("dialog mark.negative").first).to_contain_text("The login is broken")
    page.keyboard.press("Escape")

    with page.expect_popup() as report:
        page.get_by_role("link", name="Open the report").click()
    expect(report.value.locator("body")).to_contain_text("login")


def test_a_finding_leads_to_its_aspect_its_sentences_and_their_whole_review(visit):
    page = visit("overview", item="Harbour")
    card(page, "What people complain about").get_by_role("link", name="staff").click()
    expect(page.locator("h1")).to_have_text("Staff")
    expect(card(page, "Criticism over time").locator("svg")).to_be_visible()

    card(page, "How it is criticised").get_by_role("button", name="rude").click()
    first = page.locator("dialog blockquote").first
    expect(first.locator("mark")).to_have_text(["staff", "rude"])
    expect(first).to_contain_text("Harbour")
    first.get_by_role("button", name="Whole review").click()
    expect(first.locator("mark.negative")).to_contain_text(["The bed was not comfortable", "The staff were rude"])
    expect(first.locator("mark.negative").last).to_contain_text("The breakfast was terrible")


def test_an_aspect_is_broken_down_by_item_or_field(visit):
    page = visit("aspect", aspect="Breakfasts")
    places = card(page, "Where it is criticised most")
    expect(places.locator("tbody tr").first.locator("> *")).to_have_text(["Harbour", "48", "12", "25%"])
    places.get_by_role("button", name="Trip").click()
    expect(places.locator("tbody th")).to_have_count(2)
    places.get_by_role("link", name="family").click()
    expect(conditions(page)).to_have_text(["Trip: family"])
    page.get_by_role("link", name="Praise", exact=True).click()
    expect(card(page, "Where it is praised most").locator("tbody th")).to_have_text(["family"])


def test_the_slice_bar_offers_the_files_values_and_takes_several(visit, served):
    page = visit("overview")
    page.get_by_role("button", name="Item").click()
    expect(page.locator("dialog .option").filter(has_text="Adler")).to_contain_text("36")
    page.keyboard.type("HARB")
    expect(page.locator("dialog .option span")).to_have_text(["Harbour"])
    page.keyboard.press("Enter")
    expect(conditions(page)).to_have_text(["Harbour"])
    choose(page, "Item", "Park")
    expect(conditions(page)).to_have_count(1)
    choose(settled(page), "Trip", "family")
    expect(conditions(page)).to_have_count(2)
    choose(page, "Rating", "Only negative")
    expect(conditions(page)).to_have_text(["Harbour or Park", "Trip: family", "Negative reviews"])
    [size] = served.summary("stays", item=["Harbour", "Park"], where="trip=family", label="negative")
    expect(page.locator(".heading")).to_contain_text(f"{size['reviews']} reviews")

    page.get_by_role("link", name="Search").click()
    page.get_by_role("button", name="Remove Trip: family").click()
    expect(conditions(page)).to_have_text(["Harbour or Park", "Negative reviews"])


def test_dates_stars_and_ranges_of_versions(visit):
    page = visit("overview", corpus="app")
    page.get_by_role("button", name="Dates").click()
    page.get_by_role("button", name="Latest 3 months").click()
    expect(page.locator(".heading")).to_contain_text("120 reviews")
    page.get_by_role("button", name="Version", exact=True).click()
    page.get_by_text("Or a range").click()
    page.get_by_label("At least").fill("1.4")
    page.keyboard.press("Enter")
    expect(page.locator(".heading")).to_contain_text("80 reviews")
    page.get_by_role("button", name="Rating", exact=True).click()
    page.get_by_label("To", exact=True).select_option("2")
    page.get_by_role("button", name="Apply").click()
    expect(conditions(page)).to_have_text(["Version: from 1.4", "Mar 2024 to May 2024", "1 to 2 stars"])
    expect(page.locator(".heading")).to_contain_text("20 reviews")


def test_a_language_holds_for_every_figure(visit):
    page = visit("overview")
    choose(page, "Language", "German")
    expect(page.locator(".heading")).to_contain_text("36 reviews")
    expect(page.locator(".figure").filter(has_text="Negative")).to_contain_text("18 reviews")
    expect(card(page, "What people complain about")).to_contain_text("zimmer")
    expect(card(page, "What people complain about")).not_to_contain_text("room")
    card(page, "Ratings over time").get_by_role("button", name="Month").click()
    expect(card(page, "Ratings over time").locator("svg title").first).to_contain_text("from 6 reviews")


def test_what_got_worse_and_what_sets_it_apart(visit):
    page = visit("overview", item="Harbour")
    page.get_by_role("link", name="What got worse?").click()
    expect(page.locator(".heading")).to_contain_text("Apr 2024 to Jun 2024, against Jan 2024 to Mar 2024")
    worst = card(page, "Worse and better").locator("tbody tr").first
    expect(worst).to_contain_text("breakfast")
    expect(worst).to_contain_text("Worse")
    worst.get_by_text("terrible").click()
    expect(page.locator("dialog blockquote").first).to_contain_text("The breakfast was terrible.")

    page = visit("overview", item="Harbour", since="2024-Q2", until="2024-Q2")
    page.get_by_role("link", name="What sets it apart?").click()
    # Both sides have the quarter: 24 reviews of the Harbour, and 24 + 24 + 18 of the others.
    expect(card(page, "Side by side").locator(".figure:first-child b")).to_have_text(["24", "66"])
    expect(card(page, "What sets them apart").locator("svg").first).to_contain_text("terrace")


def test_a_words_page(visit):
    page = visit("word", word="high", pos="ADJ")
    expect(card(page, "With which nouns").locator("tbody th")).to_have_text(["quality", "price"])
    expect(card(page, "Over time").locator("circle").first).to_be_attached()
    expect(card(page, "Sentences").locator("mark").filter(has_text="high").first).to_be_visible()

    page.get_by_label("Look up a word").fill("FRÜHSTÜCK")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Frühstück")
    page.get_by_label("Look up a word").fill("submarine")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("No review has the word “submarine”.")


def test_the_lexicon_shows_history_overrides_settings_and_age(visit, served):
    reviews = [{"text": f"The room was {word}.", "rating": rating} for word, rating in [("clean", 5), ("dirty", 1)]]
    served.ingest(reviews * 20, corpus="versions", language="en", index=False)
    served.lexicon.recompute("versions", min_df=3)
    [entry] = served.lexicon.show("versions", lemma="dirty")
    served.lexicon.override("versions", "dirty", entry["polarity"] + 0.04, note="a little milder")
    page = visit("lexicon", corpus="versions", word="dirty")
    expect(card(page, "Changes").locator("tbody tr")).to_have_count(1)
    expect(card(page, "Changes").locator("tbody tr")).to_contain_text("overridden")
    expect(card(page, "In the lexicon")).to_contain_text("with the note “a little milder”")
    expect(card(page, "In the lexicon").locator("tbody td[data-name=Origin]")).to_have_text(["override", "learned"])
    expect(page.locator(".notice")).to_have_count(0)

    served.ingest([{"text": "The bed was soft.", "rating": 5}] * 20, corpus="versions", language="en", index=False)
    page.reload()
    expect(page.locator(".notice")).to_contain_text("The lexicon is out of date")
    served.lexicon.recompute("versions", min_df=2)
    page.reload()
    expect(card(page, "Changes")).to_contain_text("Settings changed: min df from 3 to 2")
    expect(card(page, "Changes").locator("tr").filter(has_text="soft")).to_contain_text("→ 20")


def test_classify_offers_models_and_languages_and_marks_opinions(visit):
    page = visit("classify")
    page.get_by_label("Text").fill("😀 The staff were friendly. The room was dirty.")
    page.get_by_label("Language").select_option("en")
    for model in range(page.get_by_label("Model").locator("option").count()):
        page.get_by_label("Model").select_option(index=model)
        page.get_by_role("button", name="Classify").click()
        expect(settled(page).locator("mark.positive").last).to_contain_text("The staff were friendly")
        expect(page.locator("mark.negative")).to_contain_text("The room was dirty")
    assert model > 0


def test_a_model_of_stars_shows_them(visit, served):
    served.train("app", task="stars")
    page = visit("classify", corpus="app")
    page.get_by_label("Text").fill("The login is broken.")
    page.get_by_role("button", name="Classify").click()
    expect(page.locator(".figure").filter(has_text="Stars")).to_contain_text(re.compile(r"[12](\.\d)? ★"))


def test_sql_gives_the_table(visit, served):
    aspects = card(visit("aspect"), "The most mentioned")
    aspects.get_by_role("button", name="SQL").click()
    rows = served.sql(aspects.locator("pre").inner_text())
    expect(aspects.locator("tbody th")).to_have_text([row["aspect"] for row in rows])


def test_markup_stays_text(visit):
    page = visit("aspect", corpus=ODD_CORPUS, item=ODD_ITEM, aspect="room")
    praise = card(page, "The latest praise").locator("blockquote").first
    expect(praise).to_contain_text(ODD_ITEM)
    praise.get_by_role("button", name="Whole review").click()
    # Formatting is resolved, as it is for the analysis. Any other tag shows as it was written.
    expect(praise.locator(".whole-text")).to_have_text(re.sub("</?u>", "", TAGS))
    assert settled(page).locator("main :is(img, script, u)").count() == 0
    page.get_by_role("link", name="Findings").click()
    expect(page.locator("h1")).to_have_text(ODD_ITEM)
    assert settled(page).locator("main :is(img, script, u)").count() == 0


def test_explore_loads_a_file_and_opens_the_browser_on_it(warehouse, new_page, tmp_path):
    dump, opened = tmp_path / "Our guests.2024.csv", tmp_path / "opened"
    dump.write_text("words,marks\nThe room was dirty.,1\nThe room was clean.,5\n", encoding="utf-8")
    command = Command(warehouse.home, warehouse.database.url)
    command.environment["BROWSER"] = shlex.join(["sh", "-c", f'echo "$0" > {shlex.quote(str(opened))}', "%s"])
    with serving(command, "explore", dump, "--text", "words", "--rating", "marks") as address:
        page = new_page(address)
        expect(page.locator("h1")).to_have_text("Our guests.2024")
        expect(card(page, "What people complain about")).to_contain_text("dirty")
    assert opened.read_text().strip() == address
