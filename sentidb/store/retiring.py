"""Views and functions that changed their shape or went away, while a user's view still rests on them.

The old one moves to the private schema, and from then on reads its successor by the names of its columns. The user's
view is not touched, so it keeps its owner, grants, options and, if it is materialized, its rows.
"""

import re

import psycopg
from psycopg import sql

from sentidb.store import catalogue, schema
from sentidb.store.catalogue import Definition
from sentidb.store.database import Connection

_RETIRED_NAME = re.compile(r"\b(sentidb_store\.)?retired_\d+_(sentidb|sentidb_store)__(\w+)")

_GRANTS = """
    select
        privilege_type || coalesce(' (' || column_name || ')', ''), column_name,
        case grantee when 0 then 'public' else grantee::regrole::text end
            || case when is_grantable then ' with grant option' else '' end
    from (
        select relacl, null from pg_class where oid = %(oid)s and %(kind)s = 'view'
        union all
        select attacl, quote_ident(attname) from pg_attribute where attrelid = %(oid)s and %(kind)s = 'view'
        union all
        select proacl, null from pg_proc where oid = %(oid)s and %(kind)s = 'routine'
    ) as lists (list, column_name), aclexplode(list)
    where grantee <> grantor
"""
_USERS = """
    select distinct coalesce(rule.ev_class::regclass::text, pg_describe_object(d.classid, d.objid, 0))
    from pg_depend as d
    left join pg_rewrite as rule on d.classid = 'pg_rewrite'::regclass and rule.oid = d.objid
    where d.refclassid = %(catalogue)s::regclass and d.refobjid = %(oid)s and d.deptype = 'n'
        and rule.ev_class is distinct from %(oid)s
        and (d.refobjsubid = 0 or d.refobjsubid = any(%(places)s::integer[]))
    order by 1
"""
_SIGNATURE = """
    select
        pg_get_function_arguments(oid), pg_get_function_result(oid), array_to_string(array(
            select format('%%I => $%%s', proargnames[n], n) from generate_series(1, pronargs) as n
        ), ', ')
    from pg_proc where oid = %s
"""


def former_name(name: str) -> str | None:
    """What a retired view or function was called."""
    return with_former_names(name) if _RETIRED_NAME.fullmatch(name) else None


def with_former_names(query: str) -> str:
    return _RETIRED_NAME.sub(lambda found: found.expand(r"\2.\3" if found[1] else r"\3"), query)


def retire(connection: Connection, old: Definition) -> None:
    name = f"retired_{old.oid}_{old.name.replace('.', '__')}"
    connection.execute(f"alter {old.kind} {old.identity} rename to {name}")
    if not old.is_private:
        renamed = old.identity.replace(old.name, f"{schema.PUBLIC}.{name}", 1)
        connection.execute(f"alter {old.kind} {renamed} set schema {schema.PRIVATE}")


def replace(connection: Connection, source: str, old: list[Definition]) -> None:
    """Define anew what cannot be replaced in place, and give it the grants of its predecessor."""
    for each in old:
        retire(connection, each)
    connection.execute(source.encode())
    current = {each.name: each for each in catalogue.installed(connection)}
    for each in old:
        new = current[each.name]
        target = f"{'table' if new.kind == 'view' else 'routine'} {new.identity}"
        for privilege, column, grantee in connection.execute(_GRANTS, each._asdict()).fetchall():
            if new.kind == each.kind and (column is None or column in catalogue.columns(connection, new)):
                connection.execute(f"grant {privilege} on {target} to {grantee}")


def forward_all(connection: Connection) -> list[str]:
    """Let each retired view and table function read its successor. Returns notes on what users' things now lack."""
    found = catalogue.installed(connection)
    current = {each.name: each for each in found}
    offers = {}
    for old in found:
        if not (name := former_name(old.name)) or not catalogue.columns(connection, old):
            continue  # a formula keeps its body
        new = current.get(name)
        offers[old] = list(catalogue.columns(connection, new)) if new and new.kind == old.kind else []
        try:
            with connection.transaction():
                _forward(connection, old, name, offers[old])
        except psycopg.ProgrammingError:  # a parameter is gone, or a type cannot be converted
            offers[old] = []
            _forward(connection, old, name, [])
    return [note for old, offered in offers.items() for note in _losses(connection, old, offered)]


def _losses(connection: Connection, old: Definition, offered: list[str]) -> list[str]:
    lost = {
        place: column for place, column in enumerate(catalogue.columns(connection, old), 1) if column not in offered
    }
    if not lost:
        return []
    name = former_name(old.name)
    what = f"{name} with {', '.join(lost.values())}" if offered else f"the former {name}"
    table = "pg_class" if old.kind == "view" else "pg_proc"
    users = connection.execute(_USERS, {"catalogue": table, "oid": old.oid, "places": list(lost)})
    return [f"Your {user} reads {what}, which this version lacks. Write it anew." for (user,) in users]


def _forward(connection: Connection, old: Definition, name: str, offered: list[str]) -> None:
    """What is no longer offered is an error when it is read, since a null would pass for an answer."""

    def gone(what: str) -> str:
        return f"sentidb_store.gone({sql.quote(what)})"

    values = ", ".join(
        f"({f'successor.{column}' if column in offered else gone(f'{name}.{column}')})::{kind} as {column}"
        for column, kind in catalogue.columns(connection, old).items()
    )
    if old.kind == "view":
        rows = f"from {name} as successor" if offered else f"where {gone(name)} is null"
        connection.execute(f"create or replace view {old.identity} as select {values} {rows}")
        return
    parameters, result, arguments = connection.execute(_SIGNATURE, [old.oid]).fetchall()[0]
    rows = f"from {name}({arguments}) as successor" if offered else f"where {gone(name)} is null"
    connection.execute(
        f"create or replace function {old.name}({parameters}) returns {result}"
        f" language sql stable begin atomic select {values} {rows}; end"
    )
