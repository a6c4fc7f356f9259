"""Addresses of mail, chat and webhooks, and sending to them. An address holds secrets, so no message repeats one."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import apprise

from sentidb.errors import SentidbError

# Apprise's warnings and its HTTP client's debugging lines hold parts of the address.
_TELLTALES = ("apprise", "urllib3.connectionpool", "urllib3.connection", "urllib3.poolmanager")


class Address(NamedTuple):
    key: bytes
    service: str
    url: str


def checked_address(url: str) -> Address:
    with _unlogged():
        service = apprise.Apprise.instantiate(url.strip())
    if service is None:
        raise SentidbError(
            "--notify takes an Apprise URL, such as mailtos://user:password@example.com, slack://A/B/C or, "
            "for a webhook at https://example.com/hook, jsons://example.com/hook. This one is none."
        )
    return Address(hashlib.sha256(url.strip().encode()).digest(), str(service.service_name), url.strip())


def send(url: str, title: str, body: str, *, failure: bool) -> bool:
    """Whether the service took the message."""
    # Without these, chat services would fetch Apprise's logo from its makers.
    sender = apprise.AppriseAsset(app_id="sentidb", app_desc="sentidb", image_url_mask="", image_url_logo="")
    kind = apprise.NotifyType.FAILURE if failure else apprise.NotifyType.WARNING
    with _unlogged():
        service = apprise.Apprise.instantiate(url, asset=sender)
        return service is not None and bool(
            apprise.Apprise(service).notify(body, title, notify_type=kind, body_format=apprise.NotifyFormat.TEXT)
        )


@contextmanager
def _unlogged() -> Iterator[None]:
    def never(record: logging.LogRecord) -> bool:
        return False

    for name in _TELLTALES:
        logging.getLogger(name).addFilter(never)
    try:
        yield
    finally:
        for name in _TELLTALES:
            logging.getLogger(name).removeFilter(never)
