"""A role for BI tools, which can read the public schema and nothing else."""

import os
import secrets
from urllib.parse import quote, urlencode

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from sentidb.errors import SentidbError
from sentidb.store.database import FOR_USERS, Connection, Database
from sentidb.store.queries import scalar
from sentidb.store.server import DATABASE, LOOPBACK, READER

_GRANTS = """
    alter role {role} login password {verifier};
    alter role {role} set default_transaction_read_only = on;
    alter role {role} set search_path = sentidb;
    grant connect on database {database} to {role};
    grant usage on schema sentidb to {role};
    grant select on all tables in schema sentidb to {role};
    grant execute on all functions in schema sentidb to {role};
    alter default privileges in schema sentidb grant select on tables to {role};
    alter default privileges in schema sentidb grant execute on functions to {role};
"""
_OWNERS_OWN = {"user", "password", "passfile", "dbname", "sslcert", "sslkey", "sslpassword", "service"}


def reader_url(database: Database) -> str:
    """Make the role if it is missing, and give its URL."""
    with database.connection() as connection:
        oid = scalar(connection, "select oid from pg_database where datname = current_database()")
        # Roles belong to the whole server, and a shared one may hold several warehouses.
        role = READER if database.server else f"{READER}_{oid}"
        password = _password(database, f"{role}@{connection.info.host}:{connection.info.port}")
        try:
            _grant(connection, role, password, embedded=database.server is not None)
        except psycopg.errors.InsufficientPrivilege:
            raise SentidbError(
                f"Your role may not manage the role {role}. Ask an administrator for CREATEROLE, or for a role to "
                "which you can grant USAGE on the schema sentidb, SELECT on its views and EXECUTE on its functions."
            ) from None
        name, host, port = connection.info.dbname, connection.info.host, connection.info.port
    if server := database.server:
        tcp = f"postgresql://{role}:{password}@{LOOPBACK}:{server.port}/{DATABASE}"
        return tcp if server.tcp_port else server.url(role)
    options = {key: value for key, value in conninfo_to_dict(database.url).items() if key not in _OWNERS_OWN}
    address = ""
    if "/" not in host and ":" not in host:
        address = f"{host}:{port}"
        options = {key: value for key, value in options.items() if key not in ("host", "port")}
    query = urlencode(options, quote_via=quote)
    return f"postgresql://{role}:{password}@{address}/{quote(name, safe='')}{'?' if query else ''}{query}"


def _grant(connection: Connection, role: str, password: str, embedded: bool) -> None:
    # Only the verifier travels, so that no log can hold the password.
    verifier = connection.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    names = {"role": sql.Identifier(role), "database": sql.Identifier(connection.info.dbname)}
    with connection.transaction():
        if not scalar(connection, "select exists (select from pg_roles where rolname = %s)", [role]):
            connection.execute(sql.SQL("create role {role}").format(**names))
        connection.execute(sql.SQL(_GRANTS).format(**names, verifier=verifier))
        for name, value in FOR_USERS.items():
            connection.execute(sql.SQL(f"alter role {{role}} set {name} = {value}").format(**names))
        if embedded:
            connection.execute(sql.SQL("revoke temporary on database {database} from public").format(**names))


def _password(database: Database, account: str) -> str:
    """Kept in the home, so that asking for the URL again does not lock a dashboard out."""
    database.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = database.home / ("reader.password" if database.server else f"{quote(account, safe='')[:200]}.password")
    if not path.exists():
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_urlsafe(24))
    return path.read_text()
