"""The import hook that serves the rows of `table`."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from old_names.table import MOVED_MODULES, MOVED_NAMES, RENAMED


class OldNameFinder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MOVED_MODULES:
            return ModuleSpec(name, _MovedModuleLoader())
        if name not in MOVED_NAMES and name not in RENAMED:
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin:
            spec.loader = _LoaderWithOldNames(name, spec.origin)
        return spec


class _MovedModuleLoader(Loader):
    """Gives today's module itself, not a copy, so that both paths share its classes and its state."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED_MODULES[module.__name__])


class _LoaderWithOldNames(SourceFileLoader):
    """Loads a module as usual, and has it look in the table for any name that it lacks."""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        vars(module)["__getattr__"] = partial(_look_up, module)
        return module


def _look_up(module: ModuleType, name: str) -> Any:
    # `from module import *` asks for this.
    if name == "__all__":
        return _public_names(module)
    if new_name := RENAMED.get(module.__name__, {}).get(name):
        return getattr(module, new_name)
    for new_module, names in MOVED_NAMES.get(module.__name__, {}).items():
        if name in names:
            return getattr(import_module(new_module), name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _public_names(module: ModuleType) -> list[str]:
    own = [name for name in vars(module) if not name.startswith("_")]
    moved = [name for names in MOVED_NAMES.get(module.__name__, {}).values() for name in names]
    return [*own, *RENAMED.get(module.__name__, {}), *moved]
