"""Figures as sentences, for the report, the demo and alerts."""

from datetime import date

from sentidb.charts.time_axis import name_of
from sentidb.periods import STEPS
from sentidb.rows import Row


def percent(share: float) -> str:
    if 0 < share < 0.001:
        return "under 0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def stars(value: float) -> str:
    """Small effects keep a digit, so that none that counts reads as 0.00."""
    return f"{value:.3f}" if abs(value) < 0.01 else f"{value:.2f}"


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def place_in_words(place: str, step: str) -> str:
    """`step` is a period, or the field that `place` is a value of."""
    if step not in STEPS:
        return f"for {step} {place}"
    lead = {"day": "on", "week": "in the week of"}.get(step, "in")
    return f"{lead} {name_of(date.fromisoformat(place), step)}"


def finding_in_words(finding: Row, step: str) -> str:
    """Of a row of `emerging` or `alerts`."""
    what = "Complaints about" if finding["kind"] == "complaint" else "Mentions of"
    whose = f" of {finding['item']}" if finding["item"] else ""
    before = percent(finding["share_before"]) if finding["share_before"] else "none"
    verb, others = ("rose", "before") if finding["compared_with"] == "earlier" else ("stand out", "elsewhere")
    return (
        f"{what} “{finding['about']}” {verb} {place_in_words(finding['place'], step)}: {finding['reviews']:,} of "
        f"{finding['reviews_in_place']:,} reviews{whose} ({percent(finding['share'])}), against {before} {others}."
    )


def driver_in_words(driver: Row, review: str) -> str:
    """`review` is what to call one of those that were counted."""
    return (
        f"Criticised in {driver['complaints']:,} {review}s ({percent(driver['complaint_share'])}), which give "
        f"{driver['cost']:.1f} stars fewer than similar ones."
    )
