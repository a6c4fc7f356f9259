"""Our views and functions, as PostgreSQL's catalogue has them."""

import re
from typing import NamedTuple

from sentidb.store import schema
from sentidb.store.database import Connection

# Public names that a released version had and this one lacks. Any other unknown name there is a user's.
RETIRED: frozenset[str] = frozenset()

_CREATED = re.compile(r"create or replace \w+ (sentidb(?:_store)?\.\w+)")
_INSTALLED = """
    select 'view', c.oid, n.nspname || '.' || c.relname, format('%I.%I', n.nspname, c.relname)
    from pg_class as c join pg_namespace as n on n.oid = c.relnamespace
    where c.relkind = 'v' and n.nspname in ('sentidb', 'sentidb_store')
    union all
    select
        'routine', p.oid, n.nspname || '.' || p.proname,
        format('%I.%I(%s)', n.nspname, p.proname, oidvectortypes(p.proargtypes))
    from pg_proc as p join pg_namespace as n on n.oid = p.pronamespace
    where n.nspname in ('sentidb', 'sentidb_store')
    order by 1 desc, 2 desc
"""
_VIEW_COLUMNS = """
    select
        quote_ident(attname),
        format_type(atttypid, atttypmod) || coalesce(' collate ' || nullif(attcollation, 0)::regcollation, '')
    from pg_attribute where attrelid = %s and attnum > 0 order by attnum
"""
_FUNCTION_COLUMNS = """
    select quote_ident(name), format_type(type, null)
    from pg_proc, unnest(proargnames, proallargtypes, proargmodes) with ordinality as a (name, type, mode, place)
    where oid = %s and mode = 't' order by place
"""


class Definition(NamedTuple):
    kind: str  # "view" or "routine", as `drop` and `alter` say it
    oid: int
    name: str  # with its schema
    identity: str  # as statements name it

    @property
    def is_private(self) -> bool:
        return self.name.startswith(f"{schema.PRIVATE}.")


def names_in(source: str) -> list[str]:
    """What a file of `sql/` defines."""
    return _CREATED.findall(source)


def installed(connection: Connection) -> list[Definition]:
    """Ours, the latest first, so that most come before what they use."""
    known = RETIRED.union(*map(names_in, schema.definitions()))
    found = map(Definition._make, connection.execute(_INSTALLED))
    return [each for each in found if each.is_private or each.name in known]


def columns(connection: Connection, definition: Definition) -> dict[str, str]:
    """The quoted name and the type of each. A function that returns no table has none."""
    query = _VIEW_COLUMNS if definition.kind == "view" else _FUNCTION_COLUMNS
    return dict(connection.execute(query, [definition.oid]).fetchall())
