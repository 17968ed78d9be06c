"""The base classes of house rules and editions, and what one declares about itself."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from .._text import sentence_case, snake_case
from .._upgrades import unpickle_with_defaults
from .._values.cards import Card, Face
from .._words.languages import ENGLISH, Language, nearest_tag
from .._words.phrases import Phrase


@attrs.frozen
class Paragraph:
    """A plugin's part of the rulebook, in Markdown. `{option}` in a sentence stands for its value.

    A condition, such as `"limit"`, `"mode!=same"` or `"has=wilds"`, tests the plugin's options, the
    base game's, or a fact about the table. The manual's page on the rulebook has them all, and an
    example.

    Attributes:
        title: The heading, and the plugin's name for players.
        text: The sentences that are true at every table. It may be empty.
        when: More sentences, each under its condition, in the order in which they are written.
        needs: A condition without which the rulebook says that the plugin has no effect.
        replaces: The part of the base rulebook that this paragraph takes the place of:
            `starting`, `turn`, `drawing`, `action_cards`, `bluffing`, `calling`, `round_end` or
            `scoring`.
    """

    title: str
    text: str
    when: Mapping[str, str] = attrs.field(factory=dict)
    needs: str = attrs.field(default="", kw_only=True)
    replaces: str | None = attrs.field(default=None, kw_only=True)


@attrs.frozen(kw_only=True)
class Example:
    """A position and some moves, which the engine plays for the plugin's page in the manual.

    `hands`, `top` and `draw` are as for `from_position`, and `moves` are such as `"0 play R5"`.
    The plugin is switched on unless `config` gives `variants`.
    """

    hands: Sequence[str]
    top: str
    moves: Sequence[str]
    draw: str = ""
    config: Mapping[str, Any] = attrs.field(factory=dict)


@attrs.frozen
class Variant:
    """The base class of house rules. A subclass's fields are options, and its methods are hooks.

    Decorate it with `attrs.frozen`, and each hook with `hookimpl`. Its docstring introduces it in
    menus and on its page of the manual. The manual's "Write a house rule" starts with an example.

    Attributes:
        name: Its key under `variants`. By default, the class's name in snake case.
        rulebook: Its paragraph of the rulebook, by language. Catalogues translate the one under
            `en`. Without any, the rulebook prints the docstring and the options.
        example: A few moves that show the rule. The strict test kit plays them.
        refusals: The refusal codes that it adds, each with its meaning.
        memory: The class of its own data in the state: frozen attrs, with a default for each field.
        choice_steps: The environments number at most 16 choices at a time that no seat or card
            tells apart. A plugin that offers more adds this many steps, up to 10,000.
        is_section: Whether a config has it as a table of its own, `[name]`, and not under
            `variants`. Its one option is then that table, and its hooks are asked last.
    """

    name: ClassVar[str]
    rulebook: ClassVar[Mapping[str, Paragraph]] = {}
    example: ClassVar[Example | None] = None
    refusals: ClassVar[Mapping[str, str]] = {}
    memory: ClassVar[type | None] = None
    choice_steps: ClassVar[int] = 0
    is_section: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = snake_case(cls.__name__)
        unpickle_with_defaults(cls)  # it may gain options later

    def sentences(self, faces: Mapping[Card, Face]) -> Iterable[Phrase]:
        """Override this to add sentences to the `rulebook` that conditions cannot pick.

        `faces` are the table's. A parameter that is a card is written as the name of its rank.
        That and any text are made safe for Markdown, but not within an inner `Phrase`.
        """
        return ()


@attrs.frozen
class Edition(Variant):
    """The base class of whole games, each switched on by its name as the `preset`.

    An edition has hooks, which are asked before those of the house rules, but no options.

    Attributes:
        preset: The config that it stands for. A user's other keys and `variants` lie over it.
        refuses: The options that mean nothing under it, such as `deck`. Setting one is a
            `ConfigError`.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Quick(Edition):
        ...     preset = {"preset": "classic", "hand_size": 3, "max_rounds": 1}
        >>> uno.Rules.from_dict({"preset": "quick"}, plugins=[Quick]).options.hand_size
        3
    """

    preset: ClassVar[Mapping[str, Any]] = {}
    refuses: ClassVar[Sequence[str]] = ()


Plugins = Iterable[type[Variant]]


def paragraph_of(kind: type[Variant], language: Language) -> Paragraph | None:
    """A plugin's paragraph in this language, or else the English one, if it has either."""
    return kind.rulebook.get(nearest_tag(language.tag, tuple(kind.rulebook)) or "en")


def title_of(kind: type[Variant], language: Language = ENGLISH) -> str:
    """A plugin's name for players."""
    paragraph = paragraph_of(kind, language)
    return language._text(paragraph.title if paragraph else sentence_case(kind.name))


def introduction(kind: type) -> str:
    return inspect.cleandoc(kind.__doc__ or "")


def summary(kind: type) -> str:
    """The first paragraph of a class's docstring, on one line."""
    return " ".join(introduction(kind).partition("\n\n")[0].split())
