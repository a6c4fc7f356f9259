"""A downloaded table, as LibreOffice opens it."""

import subprocess

import pytest
from python_calamine import CalamineWorkbook

from tests.web.browsing import card, download
from tests.web.marked_up import FORMULA, ODD_CORPUS


@pytest.mark.parametrize(("locale", "separator", "language_id"), [("en-US", ",", 1033), ("de-DE", ";", 1031)])
def test_a_csv_opens_with_its_numbers_names_and_plain_text(
    new_page, client, awkward, tmp_path, locale, separator, language_id
):
    page = new_page(
        f"{client.base_url}#/compare?corpus=stays&item=Adler&against=slice&against_item=Harbour&show=all", locale=locale
    )
    compared = download(card(page, "Worse and better"))
    assert compared.suggested_filename == "stays - Worse and better - Adler against Harbour.csv"
    compared.save_as(tmp_path / "compared.csv")
    page.evaluate("corpus => location.hash = `#/word?word=dirty&corpus=${encodeURIComponent(corpus)}`", ODD_CORPUS)
    download(card(page, "Sentences")).save_as(tmp_path / "sentences.csv")
    page.evaluate("location.hash = '#/aspect?aspect=login&corpus=app'")
    download(card(page, "Where it is criticised most")).save_as(tmp_path / "versions.csv")

    # The locale's own separator, UTF-8, and formulas evaluated.
    reading = f"--infilter=CSV:{ord(separator)},34,76,1,,{language_id},false,true,,,,,true"
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless", reading]
    subprocess.run(
        [*office, "--convert-to", "xlsx", "compared.csv", "sentences.csv", "versions.csv"], cwd=tmp_path, check=True
    )

    def rows(name):
        header, *lines = (
            CalamineWorkbook.from_path(tmp_path / f"{name}.xlsx")
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
        return [dict(zip(header, line, strict=True)) for line in lines]

    cells = {row["Aspect"]: row for row in rows("compared")}
    answer = awkward.compare_aspects("stays", item="Adler", against_item="Harbour")
    assert cells.keys() == {row["aspect"] for row in answer} >= {"frühstück"}
    for row in answer:
        cell = cells[row["aspect"]]
        assert cell["Harbour: share that praise"] == round(row["praised_b"] / 48, 4)
        assert cell["Adler: reviews that praise"] == row["praised_a"]
        assert cell["Harbour: criticism"] == ", ".join(row["criticism_b"])
        assert cell["Filters"] == "Adler against Harbour"
    assert [row["Sentence"] for row in rows("sentences")] == [f"'{FORMULA}"] * 2
    assert [rows("versions")[0][name] for name in ("Version", "Reviews", "Share")] == ["'1.5.0", 40, 0.5]
