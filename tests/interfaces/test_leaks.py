"""What must not leave the machine, or reach a terminal."""

import json
import os
import pty
import subprocess
import sys

import pytest

from tests.conftest import ROOT

NASTY = "a\x1b[2Jb\x9b0mc\x7fd\u202ee\rf"


@pytest.mark.parametrize("flag", ["--json", "--csv"])
def test_no_control_character_reaches_a_terminal(cli, flag):
    query = f"select convert_from('\\x{NASTY.encode().hex()}', 'UTF8') as text"
    screen, terminal = pty.openpty()
    cli.start("sql", query, flag, stdout=terminal).communicate()
    shown = os.read(screen, 1000).decode()
    os.close(screen)
    os.close(terminal)
    assert shown.replace("\r\n", "").isprintable()
    if flag == "--json":
        assert json.loads(shown) == [{"text": NASTY}]
    else:
        assert NASTY.replace("\r", "\n") in cli("sql", query, flag).stdout  # a pipe gets the text as it is


def test_telemetry_is_off_before_any_library_loads(tmp_path):
    """In any process that runs our code, and so in a worker, whatever its environment."""
    script = """if True:
        import os, sys

        def watch(event, arguments):
            if event == "import" and arguments[0] == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
                os._exit(3)

        sys.addaudithook(watch)
        import sentidb.text.tagging.graph
        assert "onnxruntime" in sys.modules and os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"
    """
    subprocess.run([sys.executable, "-c", script], env={"HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}, check=True)
    assert not list(tmp_path.iterdir())  # where it would keep its id of the device
