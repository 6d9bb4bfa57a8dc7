"""Running one plugin's hooks, and checking what they return."""

from __future__ import annotations

import inspect
import json
import os
import re
import traceback
from collections.abc import Iterable, Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import pluggy

from tablerules._base.suggestions import suggest
from tablerules._syntax.registry.records import KINDS
from tablerules.plugin import Function, Hooks, Phase, Step

_PREFIX = "tablerules_"
_HOOKS = [_PREFIX + kind for kind in (*KINDS, "rulesets")]
_CLASSES: dict[str, type] = {"phases": Phase, "steps": Step, "functions": Function}
_NAME = re.compile(r"\w[\w-]*(\.\w[\w-]*)*")


class InvalidPlugin(Exception):
    """A plugin breaks the hooks' contract, and is skipped. The message is worded to follow "because"."""


def new_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager("tablerules")
    manager.add_hookspecs(Hooks)
    return manager


def collect(manager: pluggy.PluginManager, plugin: object) -> tuple[dict[str, dict[str, Any]], tuple[Any, ...]]:
    """Run a plugin's hooks: what it supplies by kind and name, and its rulesets. Raises `InvalidPlugin` if wrong.

    The plugin is registered alone, so that none can wrap, reorder or break another's hooks.
    """
    try:
        _register(manager, plugin)
        named = {kind: _named(kind, _call(manager, kind)) for kind in KINDS}
        if both := named["phases"].keys() & named["steps"].keys():
            raise InvalidPlugin(f"`{min(both)}` is both a phase and a step, and `use` could not tell them apart")
        return named, tuple(path for result in _call(manager, "rulesets") for path in _rulesets(result))
    finally:
        if manager.is_registered(plugin):
            manager.unregister(plugin)


def describe(error: BaseException) -> str:
    """An exception in one line, with the place where the plugin raised it."""
    text = " ".join(str(error).split())
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not _is_machinery(frame.filename)]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return type(error).__name__ + (f": {text}" if text else "") + place


def _is_machinery(filename: str) -> bool:
    folders = (Path(__file__).parents[2], Path(pluggy.__file__).parent, Path(os.__file__).parent / "importlib")
    return filename.startswith("<") or any(Path(filename).is_relative_to(folder) for folder in folders)


def _register(manager: pluggy.PluginManager, plugin: object) -> None:
    if isinstance(plugin, type):
        raise InvalidPlugin(f"it is a class; give an object of it, `{plugin.__name__}()`")
    for name in dir(plugin):
        found = inspect.getattr_static(plugin, name, None)
        if _is_marked(found) and manager.parse_hookimpl_opts(plugin, name) is None:
            raise InvalidPlugin(
                f"its hook `{name}` would never be called: it is {_a(found)}, and a hook must be a plain function; "
                "take off any decorator but `@hookimpl`, such as `functools.cache`"
            )
    for name in _HOOKS:
        if callable(getattr(plugin, name, None)) and manager.parse_hookimpl_opts(plugin, name) is None:
            raise InvalidPlugin(f"`{name}` is not marked with `@hookimpl` from tablerules.plugin")
    try:
        manager.register(plugin, "plugin")
    except pluggy.PluginValidationError as error:
        hook = next((f"`{name}`" for name in _HOOKS if name in str(error)), "a hook")
        raise InvalidPlugin(f"{hook} has the wrong signature: a hook is a plain function with no arguments") from None
    callers = manager.get_hookcallers(plugin)
    if not callers:
        raise InvalidPlugin("it has no function marked with `@hookimpl`")
    for caller in callers:
        for each in caller.get_hookimpls():
            if caller.name not in _HOOKS and not each.optionalhook:
                raise InvalidPlugin(f"there is no hook `{caller.name}`; {suggest(caller.name, _HOOKS, 'hooks')}")
            if each.wrapper or each.hookwrapper:
                raise InvalidPlugin(
                    f"`{caller.name}` is a wrapper, and one plugin may not change what another supplies"
                )


def _is_marked(value: object) -> bool:
    """Whether a value has the `@hookimpl` mark. The lookup is static, so as not to wake a lazy object."""
    return isinstance(inspect.getattr_static(value, _PREFIX + "impl", None), dict)


def _call(manager: pluggy.PluginManager, kind: str) -> list[Any]:
    try:
        # A generator's body runs only when it is read.
        return [
            list(result) if hasattr(result, "__next__") else result
            for result in getattr(manager.hook, _PREFIX + kind)()
        ]
    except (Exception, SystemExit) as error:
        raise InvalidPlugin(f"`{_PREFIX}{kind}` raised {describe(error)}") from None


def _named(kind: str, results: list[Any]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for result in results:
        if not isinstance(result, Mapping):
            raise InvalidPlugin(f"`{_PREFIX}{kind}` must return a dict of {kind} by name, not {_a(result)}")
        for name, value in result.items():
            if reason := "is supplied twice" if name in named else _wrong_name(kind, name) or _wrong_value(kind, value):
                raise InvalidPlugin(f"its {kind[:-1]} `{name}` {reason}")
            named[name] = value
    return named


def _wrong_name(kind: str, name: object) -> str:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        return "needs a name of letters, digits, `_`, `-` and dots"
    if kind == "functions" and not all(word.isidentifier() for word in name.split(".")):
        return "has a name that no formula can call: use letters, digits, `_` and dots, with no digit first"
    return ""


def _wrong_value(kind: str, value: Any) -> str:
    wanted = _CLASSES.get(kind)
    if wanted is None:
        return "" if callable(value) else f"must be a function or class that makes one, not {_a(value)}"
    if isinstance(value, type) and issubclass(value, wanted):
        return f"is a class; give an object of it, `{value.__name__}()`"
    if not isinstance(value, wanted):
        return f"must be a `{wanted.__name__}` from tablerules.plugin, not {_a(value)}"
    if isinstance(value, Step | Phase):
        method = "run" if wanted is Step else "start"
        if getattr(type(value), method) is getattr(wanted, method):
            return f"has no `{method}` method"
        if not isinstance(value.schema, dict):
            return f"needs a dict as its `schema`, not {_a(value.schema)}"
    if isinstance(value, Phase) and not _are_things(value.things):
        return 'needs `things` like {"table": {...}, "player": {...}}'
    return ""


def _are_things(things: object) -> bool:
    try:
        json.dumps(things, default=repr)
    except (TypeError, ValueError):
        return False
    return isinstance(things, dict) and all(
        owner in ("table", "player", "layout") and isinstance(each, dict) for owner, each in things.items()
    )


def _rulesets(result: object) -> Iterable[Traversable]:
    if isinstance(result, str | bytes) or not isinstance(result, Iterable):
        raise InvalidPlugin(f"`{_PREFIX}rulesets` must return a list of paths, not {_a(result)}")
    for path in result:
        if not isinstance(path, Path | Traversable):
            raise InvalidPlugin(f"`{_PREFIX}rulesets` must return a list of `Path` objects, but one is {_a(path)}")
        if not (path.is_dir() or path.is_file()):
            raise InvalidPlugin(f"its rulesets at `{path}` are missing")
        yield path.absolute() if isinstance(path, Path) else path


def _a(value: object) -> str:
    name = type(value).__name__
    return "None" if value is None else f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
