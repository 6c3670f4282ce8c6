"""The `tablehost` command."""

import asyncio
import io
import sys
import zipfile
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import httpx
import msgspec
import typer
from rich.console import Console
from rich.progress import Progress, track

from tablehost import maintenance, serving
from tablehost.kit.content.files import is_litter
from tablehost.schema import full_schema
from tablehost.settings import BadSetting, ServerSettings, read_settings
from tablehost.store.contract import CannotOpen
from tablehost.tables.backup import Outcome
from tablehost_client import Host, Member
from tablehost_protocol import Json, Rejected

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
say = Console(soft_wrap=True, highlight=False, markup=False).print
Data = Annotated[str | None, typer.Option(help="The data folder, when REDIS_URL is not set.")]


@app.command()
def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on; 127.0.0.1 by default.")] = None,
    port: Annotated[int | None, typer.Option(help="8000 by default.")] = None,
    data: Data = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let devices on the home network in.")] = False,
    public_url: Annotated[str | None, typer.Option(help="The address for invites and QR codes.")] = None,
    open_lobby: Annotated[bool, typer.Option("--open-lobby", help="Let anyone create a table.")] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Serve the travel demo at /world.")] = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to run; needs Redis.")] = None,
    share: Annotated[bool, typer.Option("--share", help="Go online through a cloudflared tunnel.")] = False,
    open_browser: Annotated[
        bool, typer.Option("--open", help="Open the host's page, on the next port if this one is taken.")
    ] = False,
) -> None:
    """Run the server."""
    serving.serve(read_settings(locals()), open_browser=open_browser)


@app.command()
def host_key(
    data: Data = None, renew: Annotated[bool, typer.Option("--renew", help="Replace it.")] = False
) -> None:
    """Print the key that creates, lists and deletes tables."""
    settings = read_settings({"data": data})
    if settings.host_key and renew:
        raise BadSetting("TABLEHOST_HOST_KEY sets the key, so change it there.")
    say(asyncio.run(maintenance.host_key(settings, renew=renew)))


@app.command("import")
def import_files(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="Files, folders or zips.")],
    table: Annotated[
        str | None, typer.Option(help="A table's id or name. Optional if there is only one.")
    ] = None,
    url: Annotated[str | None, typer.Option(help="The running server; this computer's by default.")] = None,
    token: Annotated[str | None, typer.Option(envvar="TABLEHOST_TOKEN", help="A GM's member token.")] = None,
    data: Data = None,
) -> None:
    """Import packs or other game files into a table on a running server."""
    settings = read_settings({"data": data})
    name, upload = _bundle(paths)
    with Progress(transient=True) as progress:
        progress.add_task("Importing", total=None)
        report = asyncio.run(
            _upload(settings, url or f"http://127.0.0.1:{settings.port}", table, token, name, upload)
        )
    kinds = Counter(entry["kind"] for entry in report["imported"])
    say(f"Imported {kinds.total()}: " + ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()))
    for skipped in report["skipped"]:
        say(f"Skipped {skipped['file']}: {skipped['reason']}")
    for warning in report["warnings"]:
        say(f"Note: {warning}")


@app.command()
def backup(file: Annotated[Path, typer.Argument(dir_okay=False)], data: Data = None) -> None:
    """Save every table to one file, also while the server runs. The file holds secrets."""
    count = asyncio.run(maintenance.back_up(read_settings({"data": data}), file))
    say(f"Saved {count} table{'s' * (count != 1)} to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)], data: Data = None) -> None:
    """Bring back the tables in a backup or an export. Tables that are here already are left alone."""
    _report(asyncio.run(maintenance.restore(read_settings({"data": data}), file)), "Restored")


@app.command()
def move(
    to: Annotated[Literal["redis", "sqlite", "bucket"], typer.Option(help="The store that gets the tables.")],
    data: Annotated[str | None, typer.Option(help="The SQLite data folder.")] = None,
) -> None:
    """Copy every table between the data folder and REDIS_URL, or move pictures to the bucket.

    Stop the server first.
    """
    if to == "bucket":
        say(f"Moved {asyncio.run(maintenance.move_to_bucket(read_settings({'data': data}))):,} bytes.")
        return
    _report(asyncio.run(maintenance.move(read_settings({"data": data}), to_redis=to == "redis")), "Copied")


@app.command()
def schema() -> None:
    """Print the socket's frames, and every game's commands, queries and views, as JSON Schema."""
    print(msgspec.json.format(msgspec.json.encode(full_schema())).decode())


def _report(outcomes: list[Outcome], done: str) -> None:
    """Fails if a table is missing from the store afterwards."""
    for id, outcome in outcomes:
        say(f"Skipped {id}: {outcome}" if isinstance(outcome, Rejected) else f"{done} {id} ({outcome.name})")
    refusals = [outcome for _, outcome in outcomes if isinstance(outcome, Rejected)]
    say(f"{done} {len(outcomes) - len(refusals)} of {len(outcomes)} tables.")
    if any(refusal.code != "exists" for refusal in refusals):
        raise typer.Exit(1)


def _bundle(paths: list[Path]) -> tuple[str, bytes]:
    """One upload, so that references between files resolve and the import is one event."""
    if len(paths) == 1 and paths[0].is_file():
        return paths[0].name, paths[0].read_bytes()
    found = [
        (file, file.relative_to(path.parent)) for path in paths for file in (path, *sorted(path.rglob("*")))
    ]
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        for file, name in track(found, "Reading files"):
            if file.is_file() and not is_litter(str(name)):
                bundle.write(file, name)
    return paths[0].name, out.getvalue()


async def _upload(
    settings: ServerSettings, url: str, table: str | None, token: str | None, name: str, data: bytes
) -> Json:
    if token:
        async with Member(url, token) as gm:
            return await gm.import_file(name, data)
    async with Host(url, await maintenance.host_key(settings)) as host:
        tables = [found for found in await host.tables() if not found["deleted"]]
        chosen = [found for found in tables if table in (None, found["id"], found["name"])]
        if len(chosen) != 1:
            listed = ", ".join(f"{found['id']} ({found['name']})" for found in tables) or "none yet"
            raise BadSetting(f"Choose a table with --table. This server has: {listed}.")
        return await host.import_file(chosen[0]["id"], name, data)


def main() -> None:
    try:
        app()
    except (BadSetting, CannotOpen, Rejected) as error:
        sys.exit(f"tablehost: {error}")
    except httpx.TransportError as error:
        sys.exit(
            f"tablehost: cannot reach {error.request.url.netloc.decode()}. Is `tablehost serve` running?"
        )
