import subprocess
import sys

SLOW_THREADS = """
import threading, time
from loky.backend import queues, resource_tracker
from sentidb.workers import local_pool

feed, unregister = queues.Queue._feed, resource_tracker.unregister
queues.Queue._feed = staticmethod(lambda *given: (feed(*given), time.sleep(0.1)))
resource_tracker.unregister = lambda *given: (time.sleep(2 * threading.current_thread().daemon), unregister(*given))
with local_pool() as pool:
    pool.submit(int).result()
time.sleep(0.3)
"""


def test_a_command_that_ends_with_its_pool_is_not_warned_of_leaks(monkeypatch):
    monkeypatch.setenv("SENTIDB_WORKERS", "1")
    ended = subprocess.run([sys.executable, "-c", SLOW_THREADS], capture_output=True, text=True, check=True)
    assert ended.stderr == ""
