"""The views that users build on ours, as a backup carries them."""

import re
from collections.abc import Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

import psycopg
from psycopg import sql

from sentidb.store import catalogue
from sentidb.store.database import Connection
from sentidb.store.queries import scalar
from sentidb.store.retiring import with_former_names

# Users' relations and functions: all but PostgreSQL's, extensions' and ours.
_THEIRS = """
    with objects (catalogue, oid, space) as (
        select tableoid, oid, relnamespace from pg_class where relkind in ('r', 'p', 'f', 'v', 'm')
        union all
        select tableoid, oid, pronamespace from pg_proc
    ),
    theirs as (
        select o.catalogue, o.oid from objects as o join pg_namespace as n on n.oid = o.space
        where n.nspname !~ '^(pg_|information_schema$|sentidb_store$)' and o.oid <> all(%(ours)s::oid[])
            and not exists (select from pg_depend where classid = o.catalogue and objid = o.oid and deptype = 'e')
    )
"""
_VIEWS = f"""
    {_THEIRS}
    select
        c.oid,
        array(
            select distinct d.refobjid from pg_rewrite as rule
            join pg_depend as d on d.classid = rule.tableoid and d.objid = rule.oid
            where rule.ev_class = c.oid and d.refobjid <> c.oid
        ),
        n.nspname, c.relname, c.relkind = 'm', pg_get_viewdef(c.oid),
        array(select format('%%I = %%L', option_name, option_value) from pg_options_to_table(c.reloptions)),
        array(
            select pg_get_indexdef(indexrelid) from pg_index where indrelid = c.oid
            union all
            select format(
                'comment on %%s %%s is %%L', case objsubid when 0 then type else 'column' end, identity, description
            )
            from pg_description, pg_identify_object(classoid, objoid, objsubid)
            where classoid = c.tableoid and objoid = c.oid
        )
    from theirs join pg_class as c on (c.tableoid, c.oid) = (catalogue, theirs.oid)
    join pg_namespace as n on n.oid = c.relnamespace
    where c.relkind in ('v', 'm')
    order by c.oid
"""
_LEFT_OUT = f"""
    {_THEIRS}
    select pg_describe_object(catalogue, oid, 0) from theirs where oid <> all(%(kept)s::oid[])
    union all
    select pg_describe_object(tableoid, oid, 0) from pg_trigger where tgrelid = any(%(kept)s::oid[])
    union all
    select pg_describe_object(tableoid, oid, 0) from pg_rewrite
    where ev_class = any(%(kept)s::oid[]) and rulename <> '_RETURN'
    union
    select 'grants on ' || oid::regclass from pg_class, aclexplode(relacl)
    where oid = any(%(kept)s::oid[]) and grantee <> relowner
    order by 1
"""


class View(NamedTuple):
    space: str
    name: str
    materialized: bool
    query: str
    options: Sequence[str] = ()
    additions: Sequence[str] = ()  # statements that make its indexes and comments

    @property
    def identifier(self) -> sql.Identifier:
        return sql.Identifier(self.space, self.name)


def capture(connection: Connection) -> tuple[list[View], list[str]]:
    """The views built on ours and those that they read, each after what it reads; and the names of all else."""
    connection.execute("set local search_path = pg_catalog")  # so that definitions name their schemas
    definitions = catalogue.installed(connection)
    ours = [each.oid for each in definitions]
    rows = connection.execute(_VIEWS, {"ours": ours}).fetchall()
    reads = {oid: set(used) for oid, used, *_ in rows}
    views = {oid: View(*view) for oid, _, *view in rows}
    order = [oid for oid in TopologicalSorter(reads).static_order() if oid in views]
    tables = scalar(
        connection, "select array_agg(oid) from pg_class where relnamespace = 'sentidb_store'::regnamespace"
    )
    needed = {*ours, *tables}
    for oid in order:
        if reads[oid] & needed:
            needed.add(oid)
    for oid in reversed(order):
        if oid in needed:
            needed |= reads[oid]
    kept = [oid for oid in order if oid in needed]
    functions = {each.oid: each for each in definitions if each.kind == "routine"}
    for oid in kept:
        query = views[oid].query
        for function in reads[oid] & functions.keys():
            query = _without_column_list(query, list(catalogue.columns(connection, functions[function])))
        views[oid] = views[oid]._replace(query=with_former_names(query))
    left_out = connection.execute(_LEFT_OUT, {"ours": ours, "kept": kept})
    return [views[oid] for oid in kept], [name for (name,) in left_out]


def _without_column_list(query: str, columns: list[str]) -> str:
    """PostgreSQL names a function's columns by their places, which a later version may change."""
    return re.sub(rf"(?<=[\w\"])\({re.escape(', '.join(columns))}(, ordinality)?\)", "", query) if columns else query


def create(connection: Connection, views: list[View]) -> tuple[list[View], list[str]]:
    """Those that could be made, and a note on each other. Materialized ones stay empty until `fill`."""
    made, notes = [], []
    for view in views:
        statement = "create {kind} {name} " + ("with ({options}) " if view.options else "") + "as {query}"
        parts = {
            "kind": sql.SQL("materialized view" if view.materialized else "view"),
            "name": view.identifier,
            "options": sql.SQL(", ".join(view.options)),
            "query": sql.SQL(view.query.rstrip(";") + (" with no data" if view.materialized else "")),
        }
        try:
            with connection.transaction():
                if not scalar(connection, "select exists (select from pg_namespace where nspname = %s)", [view.space]):
                    connection.execute(sql.SQL("create schema {}").format(sql.Identifier(view.space)))
                connection.execute(sql.SQL(statement).format(**parts))
                for addition in view.additions:
                    connection.execute(addition.encode())
            made.append(view)
        except psycopg.Error as error:
            query = " ".join(view.query.split())
            notes.append(
                f"Your view {view.space}.{view.name} was not restored: {error.diag.message_primary}. It was: {query}"
            )
    return made, notes


def fill(connection: Connection, views: list[View]) -> list[str]:
    """Refresh the materialized ones. Returns a note for each that fails."""
    notes = []
    for view in views:
        if view.materialized:
            try:
                connection.execute(sql.SQL("refresh materialized view {}").format(view.identifier))
            except psycopg.Error as error:
                notes.append(f"Your view {view.space}.{view.name} was not filled: {error.diag.message_primary}")
    return notes
