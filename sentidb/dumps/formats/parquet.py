"""Parquet files."""

from collections.abc import Callable, Iterator
from typing import Any

from sentidb.dumps.rows import TOO_DEEP, Row, plain, set_aside
from sentidb.dumps.unpacking.sources import Source
from sentidb.errors import SentidbError


def read_parquet(source: Source) -> Iterator[Row]:
    import pyarrow
    import pyarrow.parquet

    number = 0
    try:
        with pyarrow.parquet.ParquetFile(source.path, buffer_size=2**20, pre_buffer=False) as file:
            for batch in file.iter_batches(batch_size=256, use_threads=False):
                # Python's own types hold neither nanoseconds nor all years, so Arrow writes times as text.
                for convert in (_without_zone, _as_text):
                    fields = [field.with_type(_mapped(field.type, convert)) for field in batch.schema]
                    batch = batch.cast(pyarrow.schema(fields), safe=False)
                for record in batch.to_pylist():
                    number += 1
                    try:
                        yield number, plain(record)
                    except RecursionError:
                        yield set_aside(number, TOO_DEEP, "")
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise SentidbError(f"{source.name} cannot be read as Parquet: {error}") from error


def _without_zone(kind: Any) -> Any:
    """The values are in UTC already, and naming a zone would need a database of zones."""
    import pyarrow

    return pyarrow.timestamp(kind.unit) if pyarrow.types.is_timestamp(kind) else kind


def _as_text(kind: Any) -> Any:
    import pyarrow

    return pyarrow.string() if pyarrow.types.is_temporal(kind) else kind


def _mapped(kind: Any, convert: Callable[[Any], Any]) -> Any:
    """The type, with each simple one within it converted."""
    import pyarrow
    from pyarrow import types

    if types.is_struct(kind):
        return pyarrow.struct([field.with_type(_mapped(field.type, convert)) for field in kind])
    if types.is_map(kind):
        return pyarrow.map_(_mapped(kind.key_type, convert), _mapped(kind.item_type, convert))
    if types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind):
        inner = _mapped(kind.value_type, convert)
        return kind if inner == kind.value_type else pyarrow.large_list(inner)
    return convert(kind)
