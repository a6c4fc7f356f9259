"""Lexicon files from their publishers, or from any web address."""

import hashlib
import http.client
import urllib.request
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from sentidb.errors import SentidbError

MAX_BYTES = 100 * 2**20
TIMEOUT_SECONDS = 30


class Published(NamedTuple):
    url: str
    sha256: str | None = None
    licence: str | None = None


PUBLISHED = {
    "sentiwordnet": Published(
        "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/sentiwordnet.zip",
        "b66876a17aaeb4c7c7c8d2f5bb2cf91fde16e1b76e2421e5480fedd17ad248c1",
        "CC BY-SA 3.0. Credit SentiWordNet 3.0 (Baccianella, Esuli and Sebastiani 2010), and share alike.",
    ),
    "sentiws": Published(
        "https://downloads.wortschatz-leipzig.de/etc/SentiWS/SentiWS_v2.0.zip",
        "4dd6ce99a44b5122c04fe0e7ca36db1f94d738201095edabb0a16cc98f160b91",
        "CC BY-NC-SA 3.0: no commercial use. Credit SentiWS (Remus, Quasthoff and Heyer 2010), and share alike.",
    ),
}


def remote(source: str) -> Published | None:
    """Where to fetch a source from, or None for a local one. A file of a publisher's name comes first."""
    if source.lower().startswith(("http://", "https://")):
        return Published(source)
    return None if Path(source).exists() else PUBLISHED.get(source.lower())


def shown(url: str) -> str:
    """An address without the parts that can hold a secret."""
    scheme, _, rest = url.partition("?")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


def fetch(published: Published, target: Path) -> None:
    address = shown(published.url)
    advice = "Download it yourself, and give the file to `sentidb lexicon import`."
    try:
        if urlsplit(published.url).username:
            raise ValueError("a user name in the address is not supported")
        with urllib.request.urlopen(published.url, timeout=TIMEOUT_SECONDS) as response:
            content = response.read(MAX_BYTES + 1)
            if len(content) > MAX_BYTES:
                raise ValueError(f"it is larger than {MAX_BYTES // 2**20} MiB")
            if response.length:
                raise ValueError("the transfer broke off")
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise SentidbError(f"Could not fetch {address} ({error}). {advice}") from None
    if published.sha256 and (digest := hashlib.sha256(content).hexdigest()) != published.sha256:
        raise SentidbError(
            f"{address} has the SHA-256 checksum {digest}, not {published.sha256}, so it was not imported. "
            f"If the publisher has changed it: {advice}"
        )
    target.write_bytes(content)
