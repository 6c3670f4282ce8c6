"""Results beside their targets, printed as Markdown."""

import os
import platform
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from bench.measure import Reading


def _markdown(header: Sequence[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


@dataclass
class Report:
    verdicts: list[list[str]] = field(default_factory=list)
    readings: list[list[str]] = field(default_factory=list)

    def ratio(self, measure: str, value: float, base: float, target: float, unit: str = "µs") -> None:
        result = f"{value / base:.2f}× ({value:,.0f} against {base:,.0f} {unit})"
        self.verdict(measure, f"at most {target:g}×", result, value / base <= target)

    def verdict(self, measure: str, target: str, result: str, met: bool) -> None:
        self.verdicts.append([measure, target, result, "yes" if met else "**no**"])

    def compare(self, measure: str, target: float, names: tuple[str, str], pair: list[Reading]) -> None:
        self.readings += [[name, *reading.cells()] for name, reading in zip(names, pair, strict=True)]
        self.ratio(measure, pair[0].cpu_us, pair[1].cpu_us, target)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
        print(_markdown(("Measure", "Target", "Result", "Met"), self.verdicts), end="\n\n")
        if self.readings:
            print(_markdown(("Run", *Reading.HEADER), self.readings))
