"""What a corpus holds: its size, items, fields and loads."""

from typing import Annotated

from psycopg import sql

from sentidb.questions.asked import Asked
from sentidb.questions.calls import call, rows_of
from sentidb.questions.declaration import Against, Query, question
from sentidb.questions.parameters import Containing, CountOrAll, Help
from sentidb.questions.slices import Slice


@question()
def summary(corpus: Asked, within: Slice) -> Query:
    """Reviews by label, their mean stars, and the first and last day."""
    return rows_of("slice_summary", corpus, slice=within)


@question(command="compare-summary", route="compare-summary")
def compare_sizes(corpus: Asked, a: Slice, b: Against) -> Query:
    """The summary of each side of a comparison."""
    return sql.SQL("select 'a' as side, * from {}\nunion all\nselect 'b', * from {}").format(
        call("slice_summary", corpus, a), call("slice_summary", corpus, b or call("rest_of", a))
    )


@question(if_empty="It needs a column that says what was reviewed.")
def items(corpus: Asked, within: Slice, *, containing: Containing = None, count: CountOrAll = None) -> Query:
    """What was reviewed, the most reviewed first."""
    return sql.SQL(
        "select place as item, reviews, stars from {}\nwhere {} order by reviews desc, item limit {}"
    ).format(call("ratings_by", corpus, "item", within), _contains("place", containing), count)


@question(if_empty="Fields are a file's columns other than text, rating, date, item and author.")
def fields(
    corpus: Asked,
    field: Annotated[str | None, Help("List this field's values.", argument=True)] = None,
    *,
    containing: Containing = None,
    count: CountOrAll = None,
) -> Query:
    """The fields that slices can use; or one field's values, the commonest first."""
    if field:
        return sql.SQL(
            "select place as value, reviews, stars from {}\nwhere {} order by reviews desc, value limit {}"
        ).format(call("ratings_by", corpus, f"metadata.{field}"), _contains("place", containing), count)
    return sql.SQL(
        "select field, count(*) as values, sum(reviews)::bigint as reviews,\n"
        "    (array_agg(left(value, 40) order by reviews desc, value))[:3] as examples\n"
        "from sentidb.fields where corpus = {} and {}\ngroup by field order by field limit {}"
    ).format(corpus.name, _contains("field", containing), count)


@question()
def loads(corpus: Asked, *, count: CountOrAll = None) -> Query:
    """What was loaded into it, the latest first."""
    query = sql.SQL("select * from sentidb.loads where corpus = {} order by load_id desc limit {}")
    return query.format(corpus.name, count)


def _contains(column: str, text: str | None) -> sql.Composable:
    if not text:
        return sql.SQL("true")
    return sql.SQL("strpos(sentidb.folded({}), sentidb.folded({})) > 0").format(sql.SQL(column), text)
