"""Installing the views and functions of `sql/`, in place where possible, which keeps users' views and grants."""

import re
from collections.abc import Callable, Iterator
from graphlib import TopologicalSorter

import psycopg

from sentidb.store import catalogue, retiring, schema
from sentidb.store.catalogue import Definition
from sentidb.store.database import Connection

_MENTIONED = re.compile(r"\bsentidb(?:_store)?\.\w+")


def detach(connection: Connection) -> None:
    """Free the tables from all that reads them, so that revisions may change any column. `define` must follow."""
    for view in catalogue.installed(connection):
        if view.kind == "view":
            nulls = (f"null::{kind} as {name}" for name, kind in catalogue.columns(connection, view).items())
            connection.execute(f"create or replace view {view.identity} as select {', '.join(nulls)}")
    _drop_unused(connection, lambda each: each.is_private)


def define(connection: Connection) -> list[str]:
    """Returns a note for each thing of a user's that rests on something which this version lacks."""
    before = catalogue.installed(connection)
    current = set()
    for source in _in_order(schema.definitions()):
        names = catalogue.names_in(source)
        current.update(names)
        if not (old := [each for each in before if each.name in names]):
            connection.execute(source.encode())
        elif not _replace_in_place(connection, source, old):
            retiring.replace(connection, source, old)
    for each in before:
        if each.name not in current and not retiring.former_name(each.name):
            retiring.retire(connection, each)
    _drop_unused(connection, _is_retired)
    notes = retiring.forward_all(connection)
    _drop_unused(connection, _is_retired)  # what only the former bodies of others used
    _close_definer_functions(connection)
    connection.execute("delete from sentidb_store.definitions")
    connection.execute("insert into sentidb_store.definitions values (%s)", [schema.definitions_digest()])
    return notes


def _in_order(sources: list[str]) -> Iterator[str]:
    """Each after those that it mentions."""
    place = {name: index for index, source in enumerate(sources) for name in catalogue.names_in(source)}
    needs = {
        index: {place[name] for name in _MENTIONED.findall(source) if name in place} - {index}
        for index, source in enumerate(sources)
    }
    return (sources[index] for index in TopologicalSorter(needs).static_order())


def _replace_in_place(connection: Connection, source: str, old: list[Definition]) -> bool:
    """PostgreSQL refuses other columns, and takes other parameters for a second function of that name."""
    names = {each.name for each in old}
    try:
        with connection.transaction():
            connection.execute(source.encode())
            if {each for each in catalogue.installed(connection) if each.name in names} == set(old):
                return True
            raise psycopg.Rollback
    except psycopg.ProgrammingError:
        pass
    return False


def _is_retired(definition: Definition) -> bool:
    return retiring.former_name(definition.name) is not None


def _drop_unused(connection: Connection, chosen: Callable[[Definition], bool]) -> None:
    left = list(filter(chosen, catalogue.installed(connection)))
    while (kept := [each for each in left if not _drop(connection, each)]) != left:
        left = kept


def _drop(connection: Connection, definition: Definition) -> bool:
    try:
        with connection.transaction():
            connection.execute(f"drop {definition.kind} {definition.identity}")
    except psycopg.errors.DependentObjectsStillExist:
        return False
    return True


def _close_definer_functions(connection: Connection) -> None:
    """They read the private tables, so they need a grant just as the views do."""
    definers = {oid for (oid,) in connection.execute("select oid from pg_proc where prosecdef")}
    for each in catalogue.installed(connection):
        if each.kind == "routine" and each.oid in definers and not each.is_private:
            connection.execute(f"revoke execute on routine {each.identity} from public")
