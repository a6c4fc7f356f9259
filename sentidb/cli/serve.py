"""`sentidb serve`."""

import os
import socket
from typing import Annotated

import typer

from sentidb.cli.common import warehouse
from sentidb.cli.output import notice
from sentidb.errors import SentidbError

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="Any address but loopback needs SENTIDB_TOKEN.")] = "127.0.0.1",
    time_limit: Annotated[float, typer.Option(min=0, max=86400, help="Seconds that a query may take.")] = 30,
) -> None:
    """Serve the explorer and the JSON API."""
    import uvicorn

    from sentidb.web.app import create_app, for_serving
    from sentidb.web.guard import is_loopback

    token = os.environ.get("SENTIDB_TOKEN", "").strip() or None
    if not token and not is_loopback(host):
        raise SentidbError(
            f"--host {host} lets other machines read the reviews. First set SENTIDB_TOKEN to a long secret."
        )
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        raise SentidbError(f"Cannot listen: {error.strerror}. Choose another --port or --host.") from error
    # asyncio sets this only on sockets of its own. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, for_serving(warehouse(), time_limit) as serving:
        address = f"[{host}]" if is_ipv6 else host
        notice(f"The explorer is at http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops it).")
        config = uvicorn.Config(create_app(serving, token), log_level="warning", ws="none", server_header=False)
        uvicorn.Server(config).run([listener])
