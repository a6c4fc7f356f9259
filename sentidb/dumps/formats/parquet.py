"""Parquet files."""

from collections.abc import Iterator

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
                # Python's datetime has no nanoseconds.
                fields = [
                    field.with_type(pyarrow.timestamp("us", field.type.tz))
                    if pyarrow.types.is_timestamp(field.type)
                    else field
                    for field in batch.schema
                ]
                for record in batch.cast(pyarrow.schema(fields), safe=False).to_pylist():
                    number += 1
                    try:
                        yield number, plain(record)
                    except RecursionError:
                        yield set_aside(number, TOO_DEEP, "")
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise SentidbError(f"{source.name} cannot be read as Parquet: {error}") from error
