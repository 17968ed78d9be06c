"""The base classes of house rules and editions, and what one says about itself."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from .._util.pickling import unpickle_with_defaults
from .._util.text import snake_case


@attrs.frozen
class Paragraph:
    """A part of the rulebook, in Markdown. `{option}` in a sentence stands for its value."""

    title: str
    text: str
    when: Mapping[str, str] = attrs.field(factory=dict)
    """More sentences, each under its condition.

    `"limit"` holds if that option is set, true or above 0, and `"mode=same"` or `"wilds=false"`
    if it has that value. Conditions with spaces between them must all hold.
    """


@attrs.frozen(kw_only=True)
class Example:
    """A position and some moves, which the engine plays for the plugin's page in the docs."""

    hands: Sequence[str]
    top: str
    moves: Sequence[str]
    draw: str = ""
    """Cards on top of the draw pile."""
    config: Mapping[str, Any] = attrs.field(factory=dict)
    """The example's rules. The plugin is switched on unless `variants` is given."""


@attrs.frozen
class Variant:
    """A house rule: a frozen attrs class whose fields are options and whose methods are hooks.

    Its docstring is the introduction of its manual page.
    """

    name: ClassVar[str]
    """Its key under `variants`. By default, the class's name in snake case."""
    rulebook: ClassVar[Mapping[str, Paragraph]] = {}
    """Its paragraph by language. Catalogues translate `en`, and the docstring stands in for it."""
    example: ClassVar[Example | None] = None
    refusals: ClassVar[Mapping[str, str]] = {}
    """The refusal codes that it adds, each with its meaning."""
    memory: ClassVar[type | None] = None
    """A frozen attrs class, every field with a default, for its own data in the state."""

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = snake_case(cls.__name__)
        if "__setstate__" in vars(cls):  # attrs has made the class, and it may gain options later
            unpickle_with_defaults(cls)


@attrs.frozen
class Edition(Variant):
    """A whole game, switched on by its name as the `preset`. It has hooks, but no options.

    Its hooks are asked before those of the house rules.
    """

    preset: ClassVar[Mapping[str, Any]] = {}
    """The config that it stands for. A user's other keys and `variants` lie over it."""
    refuses: ClassVar[Sequence[str]] = ()
    """The options that mean nothing under it, such as `deck`. Setting one is a `ConfigError`."""


Plugins = Iterable[type[Variant]]
