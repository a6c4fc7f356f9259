"""Looking after the database."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from sentidb import downloads
from sentidb.api import upgrading
from sentidb.api.base import Verbs
from sentidb.errors import SentidbError
from sentidb.progress import Progress, quietly
from sentidb.rows import Row, Rows
from sentidb.store import schema
from sentidb.store.database import FOR_USERS
from sentidb.store.server import EmbeddedServer
from sentidb.version import __version__

RECENT_RUNS = 5


class AdminVerbs(Verbs):
    def status(self) -> Row:
        """The server, corpora, schedules and latest runs. It does not start a server that is stopped."""
        server = self._unchecked.server
        status: Row = {"version": __version__, "home": str(self.home), "embedded": server is not None}
        if server:
            process = server.process()
            status |= {
                "running": process is not None,
                "pid": process and process.pid,
                "tcp_port": server.listener.tcp_port,
            }
            if process is None:
                return status
        facts = self._select(
            "select current_database() as database, current_setting('server_version') as postgresql,"
            " pg_size_pretty(pg_database_size(current_database())) as size"
        )
        return status | {
            "running": True,
            **facts[0],
            "revision": schema.revisions()[-1],
            "corpora": self._select("select * from sentidb.corpora order by corpus"),
            "schedules": self._select("select * from sentidb.schedules order by corpus"),
            "runs": self._select(
                "select * from sentidb.schedule_runs order by started_at desc limit %s", [RECENT_RUNS]
            ),
        }

    def check(self, corpus: str | None = None) -> Row:
        """Recount from the tokens, and compare tables, counts and index. `ok` says whether all agree."""
        from sentidb.api import checking

        names = (
            [corpus]
            if corpus
            else [row["name"] for row in self._select("select name from sentidb_store.corpora order by 1")]
        )
        problems = Rows(columns=["corpus", "problem"])
        for name in names:
            found = checking.problems(self.database, self._corpus(name))
            problems += [{"corpus": name, "problem": text} for text in found]
        return {"ok": not problems, "corpora": names, "problems": problems}

    def url(self, *, read_only: bool = False, tcp: bool | None = None, port: int | None = None) -> str:
        """The database's address. `tcp` opens or closes a loopback port, for the read-only role alone."""
        from sentidb.store.reader import reader_url

        database = self.database
        if tcp or port:
            if not read_only:
                raise SentidbError("TCP is open to the read-only role alone. Add --read-only.")
            server = self._embedded("--tcp")
            server.listen_on_tcp(port or server.listener.port)
        elif tcp is False:
            self._embedded("--no-tcp").listen_on_tcp(None)
        elif database.server:
            database.server.start()
        return reader_url(database) if read_only else database.url

    def psql(self) -> tuple[str, list[str], dict[str, str]]:
        """The program, arguments and environment that open psql on the database, as `os.execve` takes them."""
        database = self.database
        if database.server:
            program = str(database.server.programs() / "psql")
        else:
            program = shutil.which("psql") or str(downloads.postgres_programs() / "psql")
        address = {name: str(value) for name, value in conninfo_to_dict(database.url).items()}
        settings = {"search_path": "public,sentidb", **FOR_USERS}
        options = "".join(f"-c {name}={value} " for name, value in settings.items())
        environment = os.environ | {"PGOPTIONS": options + os.environ.get("PGOPTIONS", "")}
        # Other users can read a command line, but not the environment.
        if password := address.pop("password", None):
            environment["PGPASSWORD"] = password
        return program, ["psql", make_conninfo("", **address)], environment

    def stop(self) -> bool:
        """Stop the embedded server. False if it was not running. The next use starts it again."""
        self.close()
        return self._embedded("`stop`").stop()

    def reanalyse(
        self,
        corpus: str,
        *,
        opinions: str | None = None,
        encoder: str | Sequence[str] | None = None,
        progress: Progress = quietly,
    ) -> Row:
        """Analyse a corpus's stored reviews again. `opinions` is "rules" or "encoder", and is remembered."""
        named = [encoder] if isinstance(encoder, str) else encoder or ()
        return upgrading.reanalyse(self.database, corpus, progress, opinions=opinions, encoder=named)

    def upgrade(self, *, progress: Progress = quietly) -> Row:
        """Bring the database and its corpora's analysis up to this version. Users' views and grants are kept."""
        return upgrading.upgrade(self._unchecked, progress)

    def backup(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Row:
        """Write everything that is stored to one file. An older database is backed up as it is, not upgraded."""
        from sentidb.store.backup import backup

        target = Path(path)
        if target.is_dir() or not target.parent.is_dir():
            raise SentidbError(f"{target} must name a file in a folder that exists.")
        if target.exists() and not overwrite:
            raise SentidbError(f"{target} exists already. Choose another name, or add --overwrite.")
        with self._unchecked.connection() as connection:
            is_set_up = schema.installed(connection) is not None
        left_out = backup(self._unchecked if is_set_up else self.database, target)
        return {"path": str(target), "bytes": target.stat().st_size, "left_out": left_out}

    def restore(self, path: str | os.PathLike[str], *, progress: Progress = quietly) -> Row:
        """Fill a new database from a backup of this or any earlier version."""
        if not Path(path).is_file():
            raise SentidbError(f"There is no file {path}.")
        notes = upgrading.restore(self._unchecked, Path(path), progress)
        return {
            "corpora": self._select("select corpus, reviews from sentidb.corpora order by 1"),
            "notes": notes,
        }

    def _embedded(self, wanted: str) -> EmbeddedServer:
        if server := self._unchecked.server:
            return server
        raise SentidbError(f"{wanted} is for the embedded server, but SENTIDB_URL names another database.")
