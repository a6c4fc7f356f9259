"""When a cron expression is next due."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from sentidb.errors import SentidbError

_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


def next_time(cron: str, timezone: str, after: datetime) -> datetime:
    """As in Debian's cron, a time that the clocks skip runs right after it, and a repeated one once."""
    try:
        zone = ZoneInfo(timezone)
    except (KeyError, ValueError, OSError):
        raise SentidbError(f'--timezone takes a name such as Europe/Berlin or UTC, not "{timezone}".') from None
    try:
        for local in CronSim(_NICKNAMES.get(cron.lower(), cron), after.astimezone(zone)):
            # In the second pass of a repeated hour, cronsim offers times of the first.
            if (due := local.astimezone(UTC)) > after:
                return due
    except CronSimError as error:
        raise SentidbError(
            f'"{cron}" is no cron expression ({str(error).lower()}). --cron takes minute, hour, day, month '
            'and weekday, such as "30 3 * * *", or a name such as @daily.'
        ) from None
    raise SentidbError(f'"{cron}" is never due. Give another --cron.')
