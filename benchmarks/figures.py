"""How a benchmark reports: its table is printed, and kept in measured/ for docs/results.md."""

import json
import os
import platform
import re
import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

MEASURED = Path(__file__).with_name("measured")
Rows = Sequence[Mapping[str, object]]


def publish(name: str, title: str, method: str, rows: Rows) -> None:
    """`method` is a few sentences of Markdown on what was measured and how. Each row maps column titles to cells."""
    command = " ".join(["python", f"benchmarks/{Path(sys.argv[0]).name}", *sys.argv[1:]])
    figures = {"title": title, "command": command, "method": " ".join(method.split()), "rows": list(rows)}
    figures |= {"version": version("sayso"), "machine": machine()}
    MEASURED.mkdir(exist_ok=True)
    (MEASURED / f"{name}.json").write_text(json.dumps(figures, indent=1) + "\n")
    print(f"{title}\n\n{table(rows)}\n", flush=True)


def machine() -> str:
    """Whether the CPU has bfloat16 matters most to the models' speed."""
    info = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    model = re.search(r"model name\s*: (.*)", info)
    halves = "with" if "avx512_bf16" in info else "without"
    return f"{os.cpu_count()} cores ({model[1] if model else platform.machine()}, {halves} bfloat16)"


def table(rows: Rows) -> str:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, ["---"] * len(columns), *([_cell(row.get(column)) for column in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.{4 if 0.99 < value < 1 else 3}g}" if abs(value) < 100 else f"{value:,.0f}"
    return "-" if value is None else str(value).replace("|", "\\|")
