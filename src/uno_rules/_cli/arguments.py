"""Loading what the arguments of several subcommands name: rules, plugins, language and bots."""

import sys
import traceback
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from .._plugins.variant import Edition, Plugins, Variant
from .._ruleset import Rules, load_with, with_settings
from .._text import short_repr
from .._values.errors import PluginError
from .._words.languages import Language, language_of, load_language
from ..bots._specs import BotSpec, check_spec
from .terminal import note


def chosen_rules(
    path: str | None, preset: str | None, variants: Sequence[str], plugins: Plugins
) -> Rules:
    """The file's rules or the default ones, laid over this preset, with more house rules on."""
    if path is None:
        rules = Rules.from_dict({"preset": preset or "default"}, plugins=plugins)
    else:
        rules = load_with(path, {"preset": preset} if preset else {}, plugins)
    return with_settings(rules, {f"variants.{name}": True for name in variants}, plugins)


def chosen_language(lang: str) -> Language:
    """The language that `--lang` names: a tag, or the path of a catalogue."""
    return load_language(lang) if lang.lower().endswith((".po", ".mo")) else language_of(lang)


def chosen_bots(names: Sequence[str]) -> list[BotSpec]:
    """Check the bots' names. A module in the current folder is found, as under `python -m`."""
    if any(":" in name for name in names):
        _allow_imports_from(Path.cwd())
    return [check_spec(name) for name in names]


def load_plugins(sources: Sequence[str]) -> list[type[Variant]]:
    """Import each file or module, and return the public plugins that it or a submodule defines."""
    plugins = []
    for source in sources:
        module = _import(source)
        found = [
            value
            for name, value in vars(module).items()
            if isinstance(value, type)
            and issubclass(value, Variant)
            and not name.startswith("_")
            and f"{value.__module__}.".startswith(f"{module.__name__}.")
        ]
        if not found:
            raise PluginError(f"--plugin {source} defines no subclass of Variant or Edition")
        plugins += found
    return plugins


def note_unused_plugins(plugins: Sequence[type[Variant]], rule_sets: Iterable[Rules]) -> None:
    """Say how to switch a loaded plugin on, if no rule set uses any of them."""
    used = {type(plugin) for rules in rule_sets for plugin in rules.plugins}
    if plugins and used.isdisjoint(plugins):
        first = plugins[0]
        flag = "--preset" if issubclass(first, Edition) else "--variant"
        note(f"{first.name} is loaded but not switched on; add {flag} {first.name}")


def _allow_imports_from(folder: Path) -> None:
    """Put a folder last on the import path, which worker processes inherit."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _import(source: str) -> ModuleType:
    """Import a path or a module's name. Workers cannot unpickle from a file that is only run."""
    path = Path(source).resolve()
    if not source.endswith(".py") and Path(source).name == source:
        _allow_imports_from(Path.cwd())
        return _import_by_name(source, source)
    if path.name == "__init__.py":
        path = path.parent
    file = path / "__init__.py" if path.is_dir() else path
    if file.suffix != ".py" or not file.is_file():
        raise PluginError(f"--plugin {source}: there is no such Python file")
    if "." in path.stem:
        raise PluginError(f"--plugin {source}: a name with a dot cannot be imported; rename it")
    _allow_imports_from(path.parent)
    module = _import_by_name(path.stem, source)
    if Path(getattr(module, "__file__", None) or "").resolve() != file:
        raise PluginError(
            f"--plugin {source}: another module is named {short_repr(path.stem)}; rename the file"
        )
    return module


def _import_by_name(name: str, source: str) -> ModuleType:
    """Import a module, or raise a `PluginError` that says which of its lines failed."""
    try:
        return import_module(name)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((frame for frame in frames if frame.name == "<module>"), None)
        place = f" ({Path(frame.filename).name}, line {frame.lineno})" if frame else ""
        cause = f"{type(error).__name__}: {error}{place}"
        raise PluginError(f"--plugin {source} cannot be imported: {cause}") from error
