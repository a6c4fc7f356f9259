"""Print every figure of docs/benchmarks.md, as Markdown."""

import argparse
import compileall
import importlib
import os
import platform
import re
import tempfile
from pathlib import Path

import sentidb
from benchmarks.harness import Bench

SECTIONS = [
    "footprint",
    "ingest",
    "analysis",
    "exports",
    "statistics",
    "search",
    "opinions",
    "judging",
    "topics",
    "lexicons",
    "classifiers",
    "unlabelled",
    "encoder_german",
    "encoder_hotels",
    "encoder_opinions",
    "encoder_speed",
    "questions",
    "findings",
    "findings_speed",
    "web",
    "interfaces",
    "upkeep",
    "scale",
]


def processor():
    cpuinfo = Path("/proc/cpuinfo")
    if not cpuinfo.exists():
        return platform.processor()
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)$", cpuinfo.read_text(), re.MULTILINE))
    return f"{fields.get('model name')} (family {fields.get('cpu family')}, model {fields.get('model')})"


def report(section, bench):
    module = importlib.import_module(f"benchmarks.{section}")
    print(f"\n## {section.capitalize()}\n\n| Measure | sentidb | Peer | Result | Target |\n|---|---|---|---|---|")
    for figure in module.run(bench):
        verdict = {True: " met", False: " **missed**", None: ""}[figure.met]
        print(
            f"| {figure.what} | {figure.ours} | {figure.peer} | {figure.result} | {figure.target}{verdict} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=SECTIONS, help=", ".join(SECTIONS))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="folder of the real corpora")
    parser.add_argument("--home", type=Path, help="keep the loaded corpora here, for the next run")
    parser.add_argument("--url", help="use this database, and not an embedded one")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(sentidb.__file__).parent, quiet=1)  # as in an installed package
    os.environ.pop("SENTIDB_URL", None)
    print(f"{processor()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch:
        warehouse = sentidb.connect(arguments.url, home=arguments.home or Path(scratch) / "home")
        try:
            for section in arguments.sections:
                report(section, Bench(arguments.data.resolve(), Path(scratch), warehouse))
        finally:
            if not arguments.url:
                warehouse.stop()


if __name__ == "__main__":
    main()
