"""Run the benchmark, and print its results as Markdown."""

import resource
import sys
from typing import Annotated

import typer
import uvloop

from bench.report import Report
from bench.rows import FULL, QUICK, ROWS, Size, new_rig


async def run(names: list[str], size: Size, report: Report) -> None:
    for name in names:
        print(f"Measuring {name}…", file=sys.stderr)
        async with new_rig() as rig:
            await ROWS[name](rig, size, report)


def main(
    rows: Annotated[
        list[str] | None, typer.Argument(help=f"Any of: {', '.join(ROWS)}. All by default.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Smaller sizes and one round.")] = False,
) -> None:
    """Measure Tablehost against a bare relay, on loopback."""
    if unknown := set(rows or ()) - ROWS.keys():
        raise typer.BadParameter(f"There is no row {unknown.pop()}. Choose from: {', '.join(ROWS)}.")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_000 if most < 0 else min(most, 10_000), most))
    with Report() as report:
        uvloop.run(run(rows or list(ROWS), QUICK if quick else FULL, report))


if __name__ == "__main__":
    typer.run(main)
