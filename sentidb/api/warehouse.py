"""All verbs in one object."""

from sentidb.api.admin import AdminVerbs
from sentidb.api.deleting import DeletingVerbs
from sentidb.api.demo import DemoVerbs
from sentidb.api.labels import LabelVerbs
from sentidb.api.lexicons import LexiconVerbs
from sentidb.api.models import ModelVerbs
from sentidb.api.questions import QuestionVerbs
from sentidb.api.reports import ReportVerbs
from sentidb.api.reviews import ReviewVerbs
from sentidb.api.schedules import ScheduleVerbs
from sentidb.api.search import SearchVerbs
from sentidb.api.topics import TopicVerbs
from sentidb.rows import giving_tables


@giving_tables
class Warehouse(
    DemoVerbs,
    ScheduleVerbs,
    ReportVerbs,
    ReviewVerbs,
    DeletingVerbs,
    QuestionVerbs,
    TopicVerbs,
    SearchVerbs,
    ModelVerbs,
    LexiconVerbs,
    LabelVerbs,
    AdminVerbs,
):
    """A sentidb database, with the verbs of the command line. Threads may share one."""
