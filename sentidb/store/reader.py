"""A role for BI tools, which can read the public schema and nothing else."""

from urllib.parse import quote, urlencode

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from sentidb.errors import SentidbError
from sentidb.store.database import FOR_USERS, Connection, Database
from sentidb.store.listening import DATABASE, READER, kept_password
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar

_GRANTS = """
    alter role {role} login password {secret};
    alter role {role} set default_transaction_read_only = on;
    alter role {role} set search_path = sentidb;
    grant connect on database {database} to {role};
    grant usage on schema sentidb to {role};
    grant select on all tables in schema sentidb to {role};
    grant execute on all functions in schema sentidb to {role};
    alter default privileges in schema sentidb grant select on tables to {role};
    alter default privileges in schema sentidb grant execute on functions to {role};
"""
_NOT_FOR_READERS = """
    select string_agg(oid::regprocedure::text, ', ') from pg_proc
    where pronamespace = 'pg_catalog'::regnamespace
        and proname ~ '^(pg_(try_)?advisory_(xact_)?lock|lo_creat|lo_from_bytea|pg_logical_emit_message)'
"""
_OWNERS_OWN = {"user", "password", "passfile", "dbname", "sslcert", "sslkey", "sslpassword", "service"}


def reader_url(database: Database) -> str:
    """Make the role if it is missing, and give its URL."""
    with database.connection() as connection:
        oid = scalar(connection, "select oid from pg_database where datname = current_database()")
        name, host, port = connection.info.dbname, connection.info.host, connection.info.port
        # Roles belong to the whole server, and a shared one may hold several warehouses.
        role = READER if database.server else f"{READER}_{oid}"
        user = role + pooler_suffix(connection.info.user, scalar(connection, "select session_user"))
        account = "reader" if database.server else quote(f"{user}@{host}:{port}", safe="")[:200]
        # Kept in the home, so that asking for the URL again does not lock a dashboard out.
        password = kept_password(database.home / f"{account}.password")
        try:
            _admit(connection, role, password)
        except psycopg.errors.InsufficientPrivilege:
            raise SentidbError(
                f"Your role may not manage the role {role}. Ask an administrator for CREATEROLE, or for a role to "
                "which you can grant USAGE on the schema sentidb, SELECT on its views and EXECUTE on its functions."
            ) from None
        if database.server:
            confine(connection)
            return database.server.listener.reader_url(password)
    options = {key: value for key, value in conninfo_to_dict(database.url).items() if key not in _OWNERS_OWN}
    address = ""
    if "/" not in host and ":" not in host:
        address = f"{host}:{port}"
        options = {key: value for key, value in options.items() if key not in ("host", "port")}
    query = urlencode(options, quote_via=quote)
    return f"postgresql://{quote(user)}:{password}@{address}/{quote(name, safe='')}{'?' if query else ''}{query}"


def pooler_suffix(given: str, role: str) -> str:
    """A shared pooler finds the database by what follows the role's name, as in Supabase's `role.project`."""
    return given.removeprefix(role) if given.startswith(role) else ""


def confine(connection: Connection) -> None:
    """Take away what lets any role store data or hold up writers. It needs a superuser, and binds all other roles."""
    with connection.transaction():
        connection.execute("select pg_advisory_xact_lock(%s, 0)", [int(Lock.SCHEMA)])
        connection.execute(f"revoke execute on function {scalar(connection, _NOT_FOR_READERS)} from public")
        connection.execute(f"revoke temporary on database {DATABASE} from public")


def _admit(connection: Connection, role: str, password: str) -> None:
    # Only the verifier travels, so that no log can hold the password.
    verifier = connection.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    try:
        _grant(connection, role, verifier)
    except psycopg.InternalError as error:
        if "plaintext passwords" not in str(error):  # Neon hashes them itself, and takes nothing else
            raise
        _grant(connection, role, password)


def _grant(connection: Connection, role: str, secret: str) -> None:
    names = {"role": sql.Identifier(role), "database": sql.Identifier(connection.info.dbname)}
    with connection.transaction():
        if not scalar(connection, "select exists (select from pg_roles where rolname = %s)", [role]):
            connection.execute(sql.SQL("create role {role}").format(**names))
        connection.execute(sql.SQL(_GRANTS).format(**names, secret=secret))
        for name, value in FOR_USERS.items():
            connection.execute(sql.SQL(f"alter role {{role}} set {name} = {value}").format(**names))
