"""The results as Markdown tables, which read well in a terminal too."""

from typing import Any

_FRAME_COLUMNS = {
    "case": "Case",
    "fps": "fps",
    "worst_ms": "Worst ms",
    "real_time": "Sim/real",
    "physics_ms": "Physics ms",
    "draw_ms": "Draw ms",
    "sensor_ms": "Sensor ms",
    "bus_bytes": "Bus B",
    "bus_ms": "Bus ms",
    "allocated": "Alloc B",
    "free_kb": "Free KB",
    "start_s": "Start s",
}
_CORE_COLUMNS = {
    "case": "Case",
    "step_ms": "Step ms",
    "baseline_ms": "Baseline ms",
    "ratio": "Ratio",
    "allocated": "Alloc B",
}


def tables(results: list[dict[str, Any]]) -> str:
    frames = [result for result in results if "fps" in result]
    core = [result for result in results if "step_ms" in result]
    title = f"Emulated 125 MHz RP2040, CircuitPython {results[0]['circuitpython']}"
    parts = [title, _table(_FRAME_COLUMNS, frames), _stalls(results), _table(_CORE_COLUMNS, core)]
    return "\n\n".join(part for part in parts if part)


def _stalls(results: list[dict[str, Any]]) -> str:
    """A row for each kind of change, and a column for each case."""
    cases = {result["case"]: result["stalls"] for result in results if "stalls" in result}
    changes = sorted({change for stalls in cases.values() for change in stalls})
    rows = [{"": change, **{case: cases[case].get(change) for case in cases}} for change in changes]
    return _table({"": "Stall ms", **{case: case for case in cases}}, rows)


def _table(columns: dict[str, str], results: list[dict[str, Any]]) -> str:
    if not results:
        return ""
    rows = [list(columns.values())]
    rows += [["-" if r.get(key) is None else str(r[key]) for key in columns] for r in results]
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    rows.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in rest)])
    return "\n".join(
        "| " + " | ".join([name.ljust(first), *map(str.rjust, cells, rest)]) + " |"
        for name, *cells in rows
    )
