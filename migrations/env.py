"""Alembic's entry point. `sentidb upgrade` supplies the connection and owns its transaction."""

from alembic import context

from sentidb.store.schema import PRIVATE

context.configure(connection=context.config.attributes["connection"], version_table_schema=PRIVATE)
context.run_migrations()
