"""Report breaks of the public API since a commit: `python tools/check_api.py COMMIT`.

This is `griffe check`, less three kinds of report that concern only private code.
"""

import sys
from typing import Any

import griffe

from manual.public_api import public_objects

# attrs writes these when a class is made, so griffe does not see them in the source.
WRITTEN_BY_ATTRS = ("__eq__", "__hash__", "__repr__", "__slots__")


class HideDrawParameter(griffe.Extension):
    """Removes the first parameter of a Hypothesis `composite`, which callers do not pass."""

    def on_function_instance(self, *, func: griffe.Function, **_: Any) -> None:
        if any(it.callable_path.endswith(".composite") for it in func.decorators):
            func.parameters = griffe.Parameters(*list(func.parameters)[1:])


def base_names(cls: Any) -> set[str]:
    return {base.name for base in cls.mro()}


def concerns_users(breakage: griffe.Breakage, old_classes: dict[str, Any]) -> bool:
    """Whether a program could notice. It cannot notice that a private base class has changed."""
    if breakage.kind is griffe.BreakageKind.CLASS_REMOVED_BASE:
        old_class = old_classes[breakage.obj.name]
        lost = base_names(old_class) - base_names(breakage.obj)
        foreign_bases = [it for it in old_class.bases if "uno_rules." not in it.canonical_path]
        return bool(lost & set(old_classes) or foreign_bases)
    return breakage.obj.name not in WRITTEN_BY_ATTRS


def main(commit: str) -> None:
    extensions = griffe.load_extensions(HideDrawParameter)
    old: Any = griffe.load_git("uno_rules", ref=commit, search_paths=["src"], extensions=extensions)
    new = griffe.load("uno_rules", search_paths=["src"], extensions=extensions)
    old_classes = {target.name: target for _, target in public_objects(old) if target.is_class}
    breakages = [
        it for it in griffe.find_breaking_changes(old, new) if concerns_users(it, old_classes)
    ]
    if breakages:
        sys.exit("\n".join(breakage.explain() for breakage in breakages))
    print(f"No break of the public API since {commit}.")


if __name__ == "__main__":
    main(sys.argv[1])
