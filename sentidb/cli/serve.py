"""`sentidb serve` and `sentidb explore`."""

import inspect
import os
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

import typer

from sentidb.cli.common import warehouse
from sentidb.cli.output import notice
from sentidb.cli.reviews import ingest
from sentidb.errors import SentidbError

app = typer.Typer()

LOOPBACK = "127.0.0.1"
PORT = 8000
TIME_LIMIT = 30


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = PORT,
    host: Annotated[str, typer.Option(help="Any address but loopback needs SENTIDB_TOKEN.")] = LOOPBACK,
    time_limit: Annotated[float, typer.Option(min=0, max=86400, help="Seconds that a query may take.")] = TIME_LIMIT,
) -> None:
    """Serve the explorer and the JSON API."""
    from sentidb.web.guard import is_loopback

    if not _token() and not is_loopback(host):
        raise SentidbError(
            f"--host {host} lets other machines read the reviews. First set SENTIDB_TOKEN to a long secret."
        )
    with _listen(host, port) as listener:
        _run(listener, host, time_limit)


def explore(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files or folders of reviews.")],
    corpus: Annotated[str | None, typer.Option(metavar="NAME", help="By default the first file's name.")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=f"By default {PORT}, or any that is free.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in the browser.")] = True,
    **reading: Any,
) -> None:
    """Load review dumps, and open what they say in the browser."""
    corpus = corpus or _named_after(paths[0])
    with _listen(LOOPBACK, port) as listener:
        ingest(paths, corpus, **reading)
        _learn_first_lexicon(corpus)
        _run(listener, LOOPBACK, TIME_LIMIT, f"#/overview?{urlencode({'corpus': corpus})}", browser=browser)


def _with_reading_flags() -> inspect.Signature:
    """`explore` takes the flags of `ingest`, so that it can follow any advice in an error."""
    own = {name: flag for name, flag in inspect.signature(explore).parameters.items() if name != "reading"}
    left_out = {*own, "dry_run", "as_json"}
    theirs = [flag for name, flag in inspect.signature(ingest).parameters.items() if name not in left_out]
    return inspect.Signature([*own.values(), *theirs])


explore.__signature__ = _with_reading_flags()  # type: ignore[attr-defined]
app.command()(explore)


def _named_after(path: str) -> str:
    """The name without its endings: play.2024 for exports/play.2024.csv.gz."""
    file = Path(path).resolve()
    while not file.is_dir() and file.suffix[1:2].isalpha() and len(file.suffix) <= len(".parquet"):
        file = file.with_suffix("")
    return "reviews" if path == "-" else file.name


def _learn_first_lexicon(corpus: str) -> None:
    """One that exists is its owner's to recompute."""
    opened = warehouse()
    # Where the ratings allow none, the page Lexicon says why.
    with suppress(SentidbError):
        if not opened.lexicon.list(corpus):
            opened.lexicon.recompute(corpus)


def _token() -> str | None:
    return os.environ.get("SENTIDB_TOKEN", "").strip() or None


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        raise SentidbError(f"Cannot listen: {error.strerror}. Choose another --port or --host.") from error
    # asyncio sets this only on sockets of its own. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _run(listener: socket.socket, host: str, time_limit: float, page: str = "", *, browser: bool = False) -> None:
    import uvicorn

    from sentidb.web.app import create_app, for_serving

    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/{page}"
    with for_serving(warehouse(), time_limit) as serving:
        config = uvicorn.Config(create_app(serving, _token()), log_level="warning", ws="none", server_header=False)
        notice(f"The explorer is at {address} (Ctrl-C stops it).")
        if browser:
            # A browser in the terminal returns only when it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        uvicorn.Server(config).run([listener])
