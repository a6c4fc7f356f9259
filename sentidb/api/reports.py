from sentidb.api.base import Verbs
class ReportVerbs(Verbs): pass
def require_report_path(p): pass
