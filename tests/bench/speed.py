"""The speed benchmark. It prints the tables of docs/speed.md, or writes them into that page."""

import argparse
import os
import platform
import re
import subprocess
import tempfile
from pathlib import Path

from commands import commands_table, waits_table
from growth import growth_table
from page import write_into
from rivals import rivals_table


def machine():
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    compiler = subprocess.check_output(["cc", "--version"], text=True).splitlines()[0]
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}; "
        f"{platform.freedesktop_os_release()['PRETTY_NAME']}; {compiler}. "
        f"The load average at the start was {os.getloadavg()[0]:.1f}.\n"
    )


TABLES = {
    "machine": machine,
    "rivals": rivals_table,
    "waits": waits_table,
    "commands": commands_table,
    "growth": growth_table,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--page", type=lambda name: Path(name).absolute())
    parser.add_argument("tables", nargs="*", help=f"some of {', '.join(TABLES)}; by default all")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in arguments.tables or TABLES:
            text = TABLES[name]()
            print(text, flush=True)
            if arguments.page:
                write_into(arguments.page, name, text)


if __name__ == "__main__":
    main()
