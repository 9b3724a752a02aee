"""What programs can call: names, arguments, command flags, routes, tasks and settings.

`python -m tests.released.interface VERSION` records them, in `interfaces/VERSION.json` beside this file.
"""

import ast
import dataclasses
import inspect
import json
import os
import sys
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parent.parent.parent
RECORDS = Path(__file__).parent / "interfaces"
_KINDS = {"POSITIONAL_ONLY": "/", "POSITIONAL_OR_KEYWORD": "", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}


def arguments(function):
    """Each argument's name, marked: `/a` by position only, `:a` by name only, `*a`, `**a`, and `a=` if optional."""
    return [
        _KINDS.get(parameter.kind.name, ":") + parameter.name + ("" if parameter.default is parameter.empty else "=")
        for parameter in inspect.signature(function).parameters.values()
    ]


def describe(owner, name):
    """A function's arguments between brackets, or "value" for anything else."""
    found = inspect.getattr_static(owner, name, None) if inspect.isclass(owner) else getattr(owner, name)
    found = found.__func__ if isinstance(found, staticmethod | classmethod) else found
    if not inspect.isfunction(inspect.unwrap(found) if callable(found) else found):
        return "value"
    return f"({' '.join(arguments(found))})"


def members(cls):
    """The public methods, fields and attributes that a class or one of its bases in this project defines."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.partition(".")[0] in packages():
            names |= _defined_in_class(base)
    if dataclasses.is_dataclass(cls):
        names.add("__init__")
    return sorted(name for name in names if name == "__init__" or not name.startswith("_"))


def _defined_in_class(cls):
    body = _source_of(sys.modules[cls.__module__]).body
    tree = next((node for node in body if isinstance(node, ast.ClassDef) and node.name == cls.__name__), None)
    if tree is None:
        return set()
    on_self = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
    return {*_defined(tree.body), *(node.attr for node in on_self if ast.unparse(node.value) == "self")}


@cache
def _source_of(module):
    return ast.parse(Path(module.__file__).read_text("utf-8"))


def _defined(statements):
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (each for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))
            in_loops = {id(n) for c in ast.walk(node) if isinstance(c, ast.comprehension) for n in ast.walk(c.target)}
            yield from (each.id for each in stored if id(each) not in in_loops)
        elif isinstance(node, ast.If):
            yield from _defined([*node.body, *node.orelse])


@cache
def packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    return project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def _module_names():
    for path in sorted(path for package in packages() for path in (ROOT / package).rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        if "migrations" not in parts:
            yield ".".join(parts).removesuffix(".__init__")


def _names_in(module):
    names = {}
    for name in _defined(_source_of(module).body):
        # A setting may exist only on a site with HTTPS.
        if name.startswith("_") or not hasattr(module, name):
            continue
        found = getattr(module, name)
        is_own_class = inspect.isclass(found) and found.__module__ == module.__name__
        if is_own_class:
            names[name] = {member: describe(found, member) for member in members(found)}
        else:
            names[name] = describe(module, name)
    return names


def flags(command):
    """What a management command takes, with whether each is required and how many values it has."""
    parser = load_command_class("asalto", command).create_parser("asalto", command)
    return {
        flag: f"{action.dest}, {'required' if action.required else 'optional'}, values: {action.nargs}"
        for action in parser._actions
        for flag in action.option_strings or [action.dest]
    }


def routes(patterns=None, prefix=""):
    """Each of the site's own addresses, by its name."""
    found = {}
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(pattern, URLResolver):
            found[pattern.name] = prefix + str(pattern.pattern)
        elif pattern.app_name == "admin":
            found["admin"] = prefix + str(pattern.pattern)
        else:
            found |= routes(pattern.url_patterns, prefix + str(pattern.pattern))
    return found


def tasks():
    from asalto.celery import app

    import_module("asalto.tasks")
    return {name: describe(task, "run") for name, task in app.tasks.items() if name.startswith("asalto.")}


def _record():
    return {
        "modules": {name: _names_in(import_module(name)) for name in _module_names()},
        "commands": {name: flags(name) for name, app in sorted(get_commands().items()) if app == "asalto"},
        "routes": routes(),
        "tasks": tasks(),
    }


if __name__ == "__main__":
    # Celery's module refuses to load without a broker's address. Nothing connects to it.
    os.environ |= {"DJANGO_SETTINGS_MODULE": "asalto.settings", "REDIS_URL": "memory://"}
    django.setup()
    with (RECORDS / f"{sys.argv[1]}.json").open("x", encoding="utf-8") as file:
        file.write(json.dumps(_record(), indent=1) + "\n")
