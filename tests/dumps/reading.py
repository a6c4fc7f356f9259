"""Small files, and what is read from them."""

import csv
import io
import json
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

from sentidb.dumps.opening import Dump, open_dumps
from sentidb.dumps.options import Conventions, LoadedFile, Options
from sentidb.dumps.records import Review, SetAside

TEXTS = ["The kettle boils fast and looks good.", "It broke after a week, sadly.", "Does the job for now."]


class Outcome(NamedTuple):
    dumps: list[Dump]
    reviews: list[Review]
    set_aside: list[SetAside]

    @property
    def described(self):
        return self.dumps[0].describe()

    def field(self, name):
        return [getattr(review, name) for review in self.reviews]


def read(source, conventions=None, **flags):
    """Read everything, and check what holds for every dump."""
    with open_dumps(source, Options(**flags), conventions or Conventions()) as dumps:
        records = []
        for dump in dumps:
            own = list(dump)
            assert sum(record.rows if isinstance(record, Review) else 1 for record in own) == dump.rows
            assert list(dump) == own
            records += own
    reviews = [record for record in records if isinstance(record, Review)]
    return Outcome(dumps, reviews, [record for record in records if isinstance(record, SetAside)])


def earlier(column, scale=None, date_order=None):
    """The memory of a `column_file` that was loaded before."""
    roles = {"text": "text", "rating" if scale else "date": column}
    return Conventions([LoadedFile("earlier", frozenset(roles.values()), roles, {}, scale, date_order)])


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def as_csv(rows, **dialect):
    out = io.StringIO(newline="")
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def as_json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def column_file(folder, name, values, file="reviews.csv"):
    """A table with a column of texts and one other."""
    return write(folder, file, as_csv([("text", name), *((TEXTS[0], value) for value in values)]))


def as_zip(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def as_open_document(rows):
    def cell(value):
        if isinstance(value, str):
            lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
            return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    # LibreOffice writes the empty rest of a sheet too.
    rest = '<table:table-cell table:number-columns-repeated="1000"/>'
    table = "".join(f"<table:table-row>{''.join(map(cell, row))}{rest}</table:table-row>" for row in rows)
    table += f'<table:table-row table:number-rows-repeated="1000000">{rest}</table:table-row>'
    return as_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="A">{table}</table:table>',
        }
    )


def as_workbook(sheets):
    """Each sheet is a list of rows, or its own XML."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    def data(rows):
        if isinstance(rows, str):
            return rows
        return "".join(f'<row r="{n}">{"".join(map(cell, row))}</row>' for n, row in enumerate(rows, 1) if row)

    schemas = "http://schemas.openxmlformats.org"
    links = f"{schemas}/officeDocument/2006/relationships"

    def relationships(targets, kind):
        listed = "".join(
            f'<Relationship Id="r{n}" Type="{links}/{kind}" Target="{target}"/>' for n, target in enumerate(targets)
        )
        return f'<Relationships xmlns="{schemas}/package/2006/relationships">{listed}</Relationships>'

    files = [f"worksheets/sheet{n}.xml" for n in range(len(sheets))]
    listed = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    return as_zip(
        {
            "_rels/.rels": relationships(["xl/workbook.xml"], "officeDocument"),
            "xl/workbook.xml": f'<workbook xmlns:r="{links}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relationships(files, "worksheet"),
        }
        | {
            f"xl/{file}": f"<worksheet><sheetData>{data(rows)}</sheetData></worksheet>"
            for file, rows in zip(files, sheets.values(), strict=True)
        }
    )
