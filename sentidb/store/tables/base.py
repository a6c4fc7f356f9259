"""What the table modules share."""

from typing import Any

from sqlalchemy import Column, DateTime, ForeignKey, Integer, MetaData, Table, Text, func

from sentidb.store.schema import PRIVATE

metadata = MetaData(
    schema=PRIVATE,
    naming_convention={
        "pk": "%(table_name)s_pkey",
        "fk": "%(table_name)s_%(column_0_name)s_fkey",
        "uq": "%(table_name)s_%(column_0_N_name)s_key",
        "ix": "%(table_name)s_%(column_0_N_name)s_idx",
    },
)

# One row: the digest of the views and functions that are installed.
definitions = Table("definitions", metadata, Column("digest", Text, primary_key=True))


def required(name: str, *arguments: Any, **options: Any) -> Column[Any]:
    return Column(name, *arguments, nullable=False, **options)


def owner(name: str, table: str, kind: Any = Integer, **options: Any) -> Column[Any]:
    """A reference to the row that this one is deleted with."""
    return required(name, kind, ForeignKey(f"{table}.{name}", ondelete="CASCADE"), **options)


def timestamp(name: str) -> Column[Any]:
    return required(name, DateTime(timezone=True), server_default=func.now())
