"""Makes the released module paths of `paths.MOVED` importable. Nothing is loaded until it is asked for."""

import sys
from collections.abc import Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any

from tablehost.compat.paths import MOVED

ROOT = "tablehost"
_PARENTS = {path.rpartition(".")[0] for path in MOVED}


def install() -> None:
    sys.meta_path.insert(0, _Finder())
    _forward(sys.modules[ROOT])


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        package, _, inner = name.partition(".")
        if package != ROOT or not (inner in MOVED or inner in _PARENTS):
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    """Runs the module's own code, if it still has any."""

    def __init__(self, own: Loader | None) -> None:
        self._own = own

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)

    def exec_module(self, module: ModuleType) -> None:
        if self._own:
            self._own.exec_module(module)
        _forward(module)


def _forward(module: ModuleType) -> None:
    path = module.__name__.partition(".")[2]
    vars(module)["__getattr__"] = partial(_look_up, module, path)
    for entry in MOVED.get(path, ()):
        if "=" in entry and ":" not in entry:
            owner, old, new = entry.replace("=", ".").split(".")
            _rename(getattr(module, owner), old, new)
        elif ":" in entry and "." in (method := entry.partition("=")[0]):
            owner, old = method.split(".")
            setattr(getattr(module, owner), old, _Shimmed(module, path, method))


class _Shimmed:
    """A method that is looked up when it is first used, since the shims import the module of its class."""

    def __init__(self, module: ModuleType, path: str, name: str) -> None:
        self._find = partial(_look_up, module, path, name)

    def __get__(self, instance: object, owner: type) -> Any:
        return self._find().__get__(instance, owner)


def _look_up(module: ModuleType, path: str, name: str) -> Any:
    entries = MOVED.get(path, ())
    renamed = dict(entry.split("=") for entry in entries if ":" in entry)
    homes = (import_module(f"{ROOT}.{entry}") for entry in entries if "=" not in entry)
    if name in renamed:
        home, new = renamed[name].split(":")
        return attrgetter(new)(import_module(f"{ROOT}.{home}"))
    if f"{path}.{name}".lstrip(".") in MOVED:
        return import_module(f"{module.__name__}.{name}")
    if name == "__all__" and entries:
        found = (name for home in (module, *homes) for name in vars(home) if not name.startswith("_"))
        return [*found, *renamed]
    # Python looks for a submodule here first, and the homes may be in the middle of importing it.
    if not name.startswith("_") and not _is_submodule(module, name):
        for found_in in homes:
            if name in vars(found_in):
                return vars(found_in)[name]
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _is_submodule(module: ModuleType, name: str) -> bool:
    return "__path__" in vars(module) and PathFinder.find_spec(name, module.__path__) is not None


def _rename(owner: Any, old: str, new: str) -> None:
    initialize = owner.__init__

    @wraps(initialize)
    def with_old_name(self: object, *args: object, **named: object) -> None:
        if old in named:
            named[new] = named.pop(old)
        initialize(self, *args, **named)

    owner.__init__ = with_old_name
    setattr(owner, old, property(attrgetter(new), lambda self, value: setattr(self, new, value)))
