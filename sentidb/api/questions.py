"""A verb for each declared question, and the verbs that put several together."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from sentidb.api.base import Verbs
from sentidb.errors import ParameterError
from sentidb.periods import STEPS
from sentidb.progress import Progress, quietly
from sentidb.questions.answering import answer
from sentidb.questions.asked import Asked
from sentidb.questions.catalogue import QUESTIONS
from sentidb.questions.declaration import Question
from sentidb.questions.parameters import REQUIRED, Count, Language, WordClass, checked
from sentidb.questions.slices import Slice
from sentidb.rows import Record, Rows

if TYPE_CHECKING:
    import pandas

    from sentidb.charts import Chart


@dataclass(frozen=True)
class WordReport:
    lemma: str
    scores: Rows
    pairs: Rows
    trend: Rows
    quotes: Rows

    def to_pandas(self) -> "pandas.DataFrame":
        return self.scores.to_pandas()

    def plot(self, **options: Any) -> "Chart":
        return self.trend.plot(**options)

    def _repr_html_(self) -> str:
        return Record({each.name: getattr(self, each.name) for each in fields(self)})._repr_html_()


class QuestionVerbs(Verbs):
    def ask(self, question: str, corpus: str, /, *, progress: Progress = quietly, **given: Any) -> Rows:
        """The rows of a declared question, by its name. `progress` is called if the index has to catch up first."""
        return answer(QUESTIONS[question], Asked(self.database, corpus, progress), given)

    def word(
        self,
        corpus: str,
        word: str,
        within: Slice | None = None,
        *,
        count: int = 8,
        by: str | None = None,
        **given: Any,
    ) -> WordReport:
        """A word's scores, pairs, trend and quotes. It takes `pos` and a slice's keywords."""
        count = checked("count", Count, given.pop("limit", count))
        trend = self.trend(corpus, word, within, by=by, **given)
        given = {name: value for name, value in given.items() if not (name == "period" and value in STEPS)}
        return WordReport(
            self.lemma(
                corpus, word, pos=given.get("pos"), language=given.get("language") or (within or Slice()).language
            ),
            self.word_scores(corpus, word, within, **given),
            self.word_pairs(corpus, word, within, count=2 * count, **given),
            trend,
            self.quotes(corpus, word, within, count=count, **given),
        )

    def lemma(self, corpus: str, word: str, *, pos: str | None = None, language: str | None = None) -> str:
        """The dictionary form under which the corpus has this word."""
        pos, language = checked("pos", WordClass, pos), checked("language", Language, language)
        return Asked(self.database, corpus).lemma(word, pos, language)

    if TYPE_CHECKING:

        def __getattr__(self, question: str) -> Callable[..., Rows]: ...


def _verb(question: Question) -> Callable[..., Any]:
    """It takes the declared parameters in their order, and every flag of the command as a keyword."""
    by_position = [each.name for each in question.declared if each.kind is each.POSITIONAL_OR_KEYWORD]

    def verb(self: QuestionVerbs, corpus: str, *arguments: Any, **keywords: Any) -> Any:
        if len(arguments) > len(by_position):
            raise TypeError(f"{question.name}() takes by position only: {', '.join(['corpus', *by_position])}")
        given = dict(zip(by_position, arguments, strict=False))
        for name, value in keywords.items():
            name = "count" if name == "limit" and "count" in question.parameters else name
            if name in given:
                raise ParameterError(f"{{{name}}} is given twice.")
            given[name] = value
        rows = self.ask(question.name, corpus, **given)
        return question.result(rows) if question.result else rows

    defaults = {name: each.default for name, each in question.parameters.items()}
    positional, keyword = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY
    verb.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter(name, positional, default=REQUIRED) for name in ("self", "corpus")]
        + [inspect.Parameter(name, positional, default=defaults.pop(name, None)) for name in by_position]
        + [inspect.Parameter(name, keyword, default=default) for name, default in defaults.items()]
    )
    verb.__name__ = question.name
    verb.__doc__ = "\n".join(
        [question.help, "", *(f"{name}: {p.help.text}" for name, p in question.parameters.items())]
    )
    return verb


for _question in QUESTIONS.values():
    setattr(QuestionVerbs, _question.name, _verb(_question))
