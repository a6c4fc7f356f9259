"""The report on a corpus or a slice."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentidb.api.base import Verbs
from sentidb.errors import SentidbError
from sentidb.folders import written_whole
from sentidb.questions.answering import named_as_stored
from sentidb.questions.asked import Asked
from sentidb.questions.slices import EVERYTHING, Slice
from sentidb.rows import Row

if TYPE_CHECKING:
    from sentidb.findings.briefing import Briefing


class ReportVerbs(Verbs):
    def report(self, corpus: str, path: str | Path, within: Slice | None = None, **conditions: Any) -> Row:
        """Write one self-contained HTML page, and return its summary. It takes a slice's keywords."""
        from sentidb.findings.report import report_page, summary

        path = Path(path).expanduser()
        require_report_path(path)
        briefing = self._briefing(corpus, within, conditions)
        with written_whole(path) as partial:
            partial.write_text(report_page(briefing), encoding="utf-8")
            if path.exists():
                shutil.copymode(path, partial)
        return {"corpus": corpus, "path": str(path), "reviews": briefing.size["reviews"], "summary": summary(briefing)}

    def report_html(self, corpus: str, within: Slice | None = None, **conditions: Any) -> str:
        """The page that `report` writes."""
        from sentidb.findings.report import report_page

        return report_page(self._briefing(corpus, within, conditions))

    def _briefing(self, corpus: str, within: Slice | None, conditions: dict[str, Any]) -> "Briefing":
        from sentidb.findings.briefing import brief

        asked = Asked(self.database, corpus)
        return brief(asked, named_as_stored(asked, (within or EVERYTHING).narrowed(**conditions)))


def require_report_path(path: Path) -> None:
    """A slip of the hand must not write over an export."""
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise SentidbError(f'A report is an HTML file, so "{path}" should name a file that ends in .html.')
    if not path.parent.is_dir():
        raise SentidbError(f"The folder {path.parent} does not exist.")
