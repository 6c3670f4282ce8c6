"""What a release offers to programs, in a form that can be stored and compared with a later one."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import msgspec
import typer

import tablehost_web
from tablehost.app import create_app
from tablehost.cli import app as cli
from tablehost.settings import read_settings
from tablehost.tables.catalog import installed_games
from tablehost.tables.projection import Projection
from tablehost.testing import check_odd_arguments
from tests.support.games import contributed

PACKAGES = ("tablehost", "tablehost_client", "tablehost_protocol")
_EXPORT = re.compile(r"^export (?:async )?(?:(default)|(?:function\*?|class|const|let) (\w+))", re.MULTILINE)


def surface():
    return {
        "python": dict(_modules()),
        "browser": _browser_exports(),
        "routes": routes(),
        "flags": flags(),
        "arguments": {name: arguments(game) for name, game in installed_games().items()},
    }


def _modules():
    for package in PACKAGES:
        root = Path(import_module(package).__file__).parent
        for path in sorted(root.rglob("*.py")):
            name = ".".join((package, *path.relative_to(root).with_suffix("").parts))
            module = import_module(name.removesuffix(".__init__"))
            names = {*_defined(ast.parse(path.read_text())), *getattr(module, "__all__", ())}
            yield module.__name__, {name: described(getattr(module, name)) for name in sorted(names)}


def _defined(tree):
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            names = [
                n.id
                for t in targets
                for n in ast.walk(t)
                if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)
            ]
        else:
            continue
        yield from (name for name in names if not name.startswith("_"))


def _ours(thing):
    return getattr(thing, "__module__", "").startswith(PACKAGES)


def described(thing):
    """A function's parameters, or a class's together with its public members'. Nothing for a constant."""
    if inspect.isfunction(thing) and _ours(thing):
        return {"parameters": parameters(thing)}
    if not (inspect.isclass(thing) and _ours(thing)):
        return {}
    members = {name for base in thing.__mro__ if _ours(base) for name in vars(base) if name[0] != "_"}
    found = {"members": {name: described(getattr(thing, name, None)) for name in sorted(members)}}
    if issubclass(thing, msgspec.Struct) or inspect.isfunction(thing.__init__):
        found["parameters"] = parameters(thing)
    return found


def parameters(function):
    """Each as `name`, with `=` if it is optional, and `:` before it if it can only be given by name."""
    marks = {"KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    return [
        marks.get(one.kind.name, "") + one.name + "=" * (one.default is not one.empty)
        for one in inspect.signature(function).parameters.values()
    ]


def _browser_exports():
    root = Path(tablehost_web.__file__).parent
    return {
        f"/static/{path.relative_to(root).as_posix()}": sorted(map("".join, _EXPORT.findall(text)))
        for path in sorted(root.rglob("*.js"))
        if _EXPORT.search(text := path.read_text())
    }


def routes():
    found = create_app(read_settings()).routes
    return sorted({f"{verb} {route.path}" for route in found for verb in getattr(route, "methods", ["ANY"])})


def flags():
    commands = typer.main.get_command(cli).commands
    return sorted(f"{name} {flag}" for name, one in commands.items() for p in one.params for flag in p.opts)


def arguments(game):
    """For every command and query, what each place in its arguments accepts."""
    kinds = {**game.by_name, **{f"?{kind.query}": kind for kind in game.queries}}
    schemas, known = msgspec.json.schema_components(kinds.values(), ref_template="{name}")
    return {name: dict(_places(schema, known, "", ())) for name, schema in zip(kinds, schemas, strict=True)}


def _places(schema, known, path, inside):
    if name := schema.get("$ref"):
        if name not in inside:
            yield from _places(known[name], known, path, (*inside, name))
        return
    for choice in schema.get("anyOf", ()):
        yield from _places(choice, known, path, inside)
    bounds = ("enum", "required", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
    if "anyOf" not in schema:
        yield f"{path}:{schema.get('type', 'any')}", {name: schema[name] for name in bounds if name in schema}
    inner = {**schema.get("properties", {}), **dict(enumerate(schema.get("prefixItems", ())))}
    if isinstance(rest := schema.get("items", schema.get("additionalProperties")), dict):
        inner["*"] = rest
    for field, one in inner.items():
        yield from _places(one, known, f"{path}/{field}", inside)


def played(game):
    """A long and odd game's log, with the first moment at which each role was sent each field."""
    sim = check_odd_arguments(game, steps=2500, **contributed(game, "moves")).sim
    state, first = game.empty(), {}
    for event in sim.events:
        game.evolve(state, event)
        for field in view_fields(game, state):
            first.setdefault(field, state.seq)
    return {"events": sim.events, "fields": first}


def view_fields(game, state):
    """Such as `player/creatures/*/hp`."""
    ids = {id for name, rows in state.rows.items() if not name.startswith("table.") for id in rows}
    projection = Projection(game, state)
    for member in state.rows["members"].values():
        yield from _paths(msgspec.json.decode(projection.view(member.viewer)), member.role, ids)


def _paths(value, path, ids):
    yield path
    if isinstance(value, dict) and not path.endswith("/args"):
        for key, item in value.items():
            yield from _paths(item, f"{path}/{'*' if key in ids else key}", ids)
    elif isinstance(value, list) and not path.endswith("/offers"):
        for item in value:
            yield from _paths(item, f"{path}/*", ids)
