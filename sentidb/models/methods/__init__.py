"""Each folder here is a method. Its `__init__` declares `METHOD`, and its module `algorithm` has an `ALGORITHM`."""

import pkgutil
from importlib import import_module

from sentidb.models.declaration import Method

DEFAULT = "ngram"
WITHOUT_A_MODEL = "opinions"

_DECLARATIONS = [import_module(found.name) for found in pkgutil.iter_modules(__path__, f"{__name__}.") if found.ispkg]
METHODS: dict[str, Method] = {module.METHOD.name: module.METHOD for module in _DECLARATIONS}
PACKAGES: dict[str, str] = {module.METHOD.name: module.__name__ for module in _DECLARATIONS}
