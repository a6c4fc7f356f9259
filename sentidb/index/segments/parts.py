"""A segment's file: named arrays in one of Whoosh's compound files, each in the narrowest type that holds it."""

import mmap
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from whoosh.filedb.compound import CompoundStorage
from whoosh.filedb.filestore import RamStorage
from whoosh.filedb.structfile import StructFile

Arrays = dict[str, NDArray[Any]]


def write_parts(path: Path, arrays: Arrays) -> None:
    """No number may be negative."""
    store, types = RamStorage(), {}
    for name, array in arrays.items():
        types[name] = np.min_scalar_type(array.max(initial=0)).newbyteorder("<").str
        store.files[name] = array.astype(types[name]).tobytes()
    CompoundStorage.assemble(StructFile(path.open("wb")), store, list(arrays), **types)


class Parts:
    """The file is mapped, and closes when this and the arrays taken from it are dropped."""

    def __init__(self, descriptor: int) -> None:
        self._data = mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ)
        self._compound = CompoundStorage(StructFile(self._data), use_mmap=False)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return np.frombuffer(self.raw(name), self._compound._options[name])

    def raw(self, name: str) -> memoryview:
        offset, length = self._compound.range(name)
        return memoryview(self._data)[offset : offset + length]
