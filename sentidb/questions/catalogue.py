"""Every declared question, by the name of its Python verb."""

from importlib import import_module
from pkgutil import iter_modules

from sentidb.questions import declared
from sentidb.questions.declaration import Question

QUESTIONS: dict[str, Question] = {
    value.name: value
    for module in iter_modules(declared.__path__, declared.__name__ + ".")
    for value in vars(import_module(module.name)).values()
    if isinstance(value, Question)
}
