"""Paths to sources of bytes and lines: folders, archives, compression and standard input."""

import bz2
import codecs
import gzip
import hashlib
import io
import lzma
import os
import re
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any

from sentidb.dumps import limits
from sentidb.dumps.rows import repair
from sentidb.errors import SentidbError

_BLOCK = 2**20
_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_CONTAINERS = {
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "tar": rb"(?s).{257}ustar(\0|  \0)",
    "parquet": rb"PAR1[\0-\x1f]",
    "spreadsheet": rb"\xd0\xcf\x11\xe0",
}
_WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
# What lies beside the data in a folder or an archive.
_NO_DATA = re.compile(
    r"(^|/)([.]|~\$|__MACOSX/|_SUCCESS$|(readme|liesmich|licen[cs]e|copying|citation|changelog)[^/]*$)"
    r"|[.](md|rst|pdf|docx?|pptx?|html?|png|jpe?g|gif|svg|webp|py|ipynb|r|sh|ini|db|log|crc|ya?ml|toml)$",
    re.IGNORECASE,
)
_ASCII = bytes(range(128))
_SAMPLE = 2**11
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"]

# An undecodable byte becomes a lone surrogate, so that it is replaced and counted like one.
codecs.register_error("sentidb", lambda error: ("\udcff", getattr(error, "end", 0)))


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Report a missing, cut or damaged file under its name."""
    try:
        yield
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError) as error:
        raise SentidbError(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.") from error


class _Allowance:
    """How many bytes one given file may unpack to, through all its layers."""

    def __init__(self, name: str, size: int) -> None:
        self._name = name
        self._limit = self._left = max(limits.UNPACKED_BYTES, limits.UNPACKED_RATIO * size)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise SentidbError(
                f"{self._name} unpacks to more than {self._limit // 2**20:,} MiB, over "
                f"{limits.UNPACKED_RATIO} times its size. If that is right, unpack it first."
            )

    def blocks(self, stream: IO[bytes]) -> Iterator[bytes]:
        while block := stream.read(_BLOCK):
            self.spend(len(block))
            yield block


class Source:
    """One file's content. It holds nothing open, and can be read any number of times."""

    def __init__(self, name: str, path: Path, kind: str, opener: Callable[..., Any], blocks: Iterable[bytes]):
        self.name = name
        self.path = path
        self.kind = kind  # "text", "parquet" or "spreadsheet"
        self._opener = opener
        self._stamp = self._current_stamp()
        digest, sample = hashlib.sha256(), b""
        for block in blocks:
            digest.update(block)
            # Only bytes beyond ASCII say anything about the encoding, and the first may come late.
            if kind == "text" and len(sample) < _SAMPLE and (sample or not block.isascii()):
                sample += (block if sample else block.lstrip(_ASCII))[: _SAMPLE - len(sample)]
        self.digest = digest.hexdigest()
        self._encoding = _encoding(sample) if sample else "utf-8"

    @property
    def suffix(self) -> str:
        """The extension, in lower case, without that of the compression."""
        return PurePath(re.sub(r"[.](gz|bz2|xz)$", "", self.name.lower())).suffix

    def _current_stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        with reading(self.name), self._opener(self.path, "rb") as stream:
            if self._current_stamp() != self._stamp:
                raise SentidbError(f"{self.name} changed while it was read. Load it when it is complete.")
            yield io.TextIOWrapper(stream, self._encoding, errors="sentidb", newline="")

    def lines(self) -> Iterator[str]:
        """The lines, each with its own line end."""
        limit = limits.ROW_CHARACTERS
        with self.text() as text:
            for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
                if len(line) > limit:
                    raise self.too_long(number)
                yield line

    def too_long(self, line: int) -> SentidbError:
        return SentidbError(
            f"{self.name}, line {line}: a line or record is longer than the limit of "
            f"{limits.ROW_CHARACTERS:,} characters. Save the file with one review a line."
        )


def _encoding(sample: bytes) -> str:
    import chardet

    return chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "cp1252"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sentidb-") as folder:
        yield Path(folder)


def spool(blocks: Iterable[bytes], scratch: Path) -> Path:
    """Write to a new file in the scratch folder. An archive never chooses a name there."""
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as file:
        file.writelines(blocks)
    return Path(file.name)


def find_sources(paths: Iterable[str | os.PathLike[str]], scratch: Path) -> Iterator[Source]:
    """Every file of data at or under the paths, in a fixed order. "-" is standard input."""
    for given in (os.fspath(path) for path in paths):
        name = "standard input" if given == "-" else repair(given)[0]
        path = Path(given).expanduser() if given.startswith("~/") else Path(given)
        with reading(name):
            if given == "-":
                files = [(name, spool(iter(partial(sys.stdin.buffer.read, _BLOCK), b""), scratch))]
            elif path.is_dir():
                files = [(repair(str(file))[0], file) for file in _files_under(path)]
            elif path.is_file():
                files = [(name, path)]
            else:  # a pipe can be read only once
                with path.open("rb") as pipe:
                    files = [(name, spool(iter(partial(pipe.read, _BLOCK), b""), scratch))]
        found = False
        for file_name, file in files:
            with reading(file_name):
                for source in _unpack(file_name, file, scratch, _Allowance(file_name, file.stat().st_size), 0):
                    found = True
                    yield source
        if not found:
            raise SentidbError(f"{name} holds no file of data.")


def natural_order(name: str) -> list[tuple[int, str]]:
    """A key by which "export-9" comes before "export-10"."""
    return [(int(digits or -1), rest.casefold()) for digits, rest in re.findall(r"([0-9]{0,100})([^0-9]*)", name)]


def _files_under(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=natural_order)
        for file in (Path(parent, name) for name in sorted(names, key=natural_order)):
            if not _NO_DATA.search(file.relative_to(folder).as_posix()) and file.is_file():
                yield file


def _opener(head: bytes) -> Callable[..., Any]:
    return next((opener for magic, opener in _COMPRESSED.items() if re.match(magic, head)), open)


def _unpack(name: str, path: Path, scratch: Path, allowance: _Allowance, depth: int) -> Iterator[Source]:
    if depth > limits.ARCHIVE_NESTING:
        raise SentidbError(f"{name} is packed more than {limits.ARCHIVE_NESTING} times over. Unpack it first.")
    with path.open("rb") as stream:
        opener = _opener(stream.read(16))
    with opener(path, "rb") as stream:
        head = stream.read(512)
        stream.seek(0)
        kind = next((kind for kind, magic in _CONTAINERS.items() if re.match(magic, head)), "text")
        if opener is not open and (kind != "text" or _opener(head) is not open):
            # These formats are read by position, which a compressed stream cannot do.
            yield from _unpack(name, spool(allowance.blocks(stream), scratch), scratch, allowance, depth + 1)
            return
        if kind == "zip":
            with zipfile.ZipFile(path) as archive:
                if not _WORKBOOK_MEMBERS.isdisjoint(archive.namelist()):
                    allowance.spend(sum(member.file_size for member in archive.infolist()))
                    kind = "spreadsheet"
        if kind not in ("zip", "tar"):
            yield Source(name, path, kind, opener, allowance.blocks(stream))
            return
    members = _zip_members(name, path) if kind == "zip" else _tar_members(path)
    for count, (member, content) in enumerate(members, 1):
        if count > limits.ARCHIVE_MEMBERS:
            raise SentidbError(f"{name} holds more than {limits.ARCHIVE_MEMBERS:,} files. Unpack it first.")
        member = repair(PurePath(member).as_posix())[0]
        if not _NO_DATA.search(member.replace("../", "")):
            file = spool(allowance.blocks(content), scratch)
            yield from _unpack(f"{name}/{member}", file, scratch, allowance, depth + 1)


def _zip_members(name: str, path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(path) as archive:
        for member in sorted(archive.infolist(), key=lambda member: natural_order(member.filename)):
            if member.is_dir():
                continue
            try:
                content = archive.open(member)
            except RuntimeError as error:
                raise SentidbError(f"{name} has a password or an unusual compression. Unpack it first.") from error
            with content:
                yield member.filename, content


def _tar_members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(path, "r:") as archive:
        members = list(islice(archive, limits.ARCHIVE_MEMBERS + 1))
        for member in sorted(members, key=lambda member: natural_order(member.name)):
            if member.isfile() and (content := archive.extractfile(member)):
                yield member.name, content
