"""Tracing one action: which hooks were asked, and what each plugin answered."""

from collections.abc import Mapping
from typing import Any

import attrs

from .._engine.state_fields import Table
from .._plugins.class_checks import implemented_hooks
from .._plugins.hookspecs import SETUP_HOOKS
from .._text import short_repr
from .._values.action_parsing import parse_action
from .._values.actions import Action, Play
from .._values.cards import Card
from .._values.errors import ConfigError, IllegalAction, PluginError
from .state import State


@attrs.frozen
class HookCall:
    """One question to one plugin, and its answer. `str(call)` is a line for reading."""

    plugin: str
    hook: str
    arguments: Mapping[str, Any] = attrs.field(hash=False, repr=False)
    """All of the hook's arguments by name, whether the method takes them or not."""
    answer: Any = attrs.field(hash=False)
    """What it returned, with tuples in place of lists. `None` is "nothing to say"."""

    def __str__(self) -> str:
        shown = [
            f"{name}={_readable(value)}"
            for name, value in self.arguments.items()
            if not isinstance(value, Table)
        ]
        return f"{self.plugin}.{self.hook}({', '.join(shown)}) -> {_readable(self.answer)}"


@attrs.frozen
class Trace:
    """What the plugins did about one action. `print` it, or test its attributes.

    It shows hidden cards, so it is for authors and never for players.
    """

    action: Action
    calls: tuple[HookCall, ...]
    """Each question to a plugin, in the order in which the answers came."""
    not_asked: tuple[str, ...]
    """The hooks that the plugins have for moves and were not asked, as `plugin.hook`."""
    state: State | None = attrs.field(repr=False)
    """The next state, or `None` if there is an `error`."""
    error: IllegalAction | PluginError | None
    """The `IllegalAction` that refused the action, or the `PluginError` that stopped it."""
    refused_by: str | None
    """The plugin whose `veto` or `may_draw` refused the action; `None` if no plugin did."""

    def __str__(self) -> str:
        lines = [str(call) for call in self.calls]
        if self.not_asked:
            lines.append(f"not asked: {', '.join(self.not_asked)}")
        if isinstance(self.error, IllegalAction):
            who = self.refused_by or "the base rules"
            lines.append(f"refused by {who} ({self.error.code}): {self.error}")
        elif self.error:
            lines.append(f"failed: {self.error}")
        elif self.state:
            lines.append(" ".join(["accepted:", *(it.describe() for it in self.state.events)]))
        return "\n  ".join([str(self.action), *lines])


def trace(state: State, action: Action | str) -> Trace:
    """Apply an action, and record which hooks were asked and what each plugin answered.

    A refusal or a plugin's fault is not raised: it is the trace's `error`.

    Examples:
        >>> rules = Rules.from_dict({"variants": ["seven_zero"]})
        >>> state = uno.from_position(rules, ["R7 G1 G2", "B1 B2"], top="R3")
        >>> for call in trace(state, "0 play R7").calls:
        ...     print(call)
        seven_zero.on_play(play='0 play R7') -> [Ask(seat=0, phase='swap', inherited=False)]
    """
    if not isinstance(state, State):
        raise ConfigError(f"trace takes a State and an action, not {short_repr(state)}")
    action = parse_action(action) if isinstance(action, str) else action
    calls: list[HookCall] = []
    rules = attrs.evolve(state.rules, _hook_listener=lambda *call: calls.append(HookCall(*call)))
    watched = attrs.evolve(state, rules=rules)
    calls.clear()  # the questions that built the rules
    after, error = None, None
    try:
        after = attrs.evolve(watched.apply(action), rules=state.rules)
    except (IllegalAction, PluginError) as raised:
        error = raised
    made = tuple(calls)
    refused_by = _refusing_plugin(made, action, error) if isinstance(error, IllegalAction) else None
    return Trace(action, made, _hooks_not_asked(state, made), after, error, refused_by)


def _refusing_plugin(
    calls: tuple[HookCall, ...], action: Action, error: IllegalAction
) -> str | None:
    for call in calls:
        if call.hook == "may_draw" and call.answer is False and error.code == "cannot_draw":
            return call.plugin
        # Vetoes are also asked about other actions, as to learn whether a card is playable.
        if call.hook == "veto" and call.answer and _is_same(call.arguments["action"], action):
            return call.plugin
    return None


def _is_same(judged: Action, sent: Action) -> bool:
    """Whether a veto judged the sent action. It gets a play's middle cards in the listed order."""
    if isinstance(judged, Play) and isinstance(sent, Play):
        return sorted(str(judged).split()) == sorted(str(sent).split())
    return judged == sent


def _hooks_not_asked(state: State, calls: tuple[HookCall, ...]) -> tuple[str, ...]:
    asked = {(call.plugin, call.hook) for call in calls}
    return tuple(
        f"{plugin.name}.{hook}"
        for plugin in state.rules.plugins
        for hook in implemented_hooks(type(plugin))
        if (plugin.name, hook) not in asked and hook not in SETUP_HOOKS
    )


def _readable(value: object) -> str:
    """Like `repr`, but with cards and actions in their notation."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Action):
        return repr(str(value))
    if isinstance(value, tuple):
        return f"[{', '.join(map(_readable, value))}]"
    if isinstance(value, dict):
        pairs = (f"{_readable(key)}: {_readable(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return repr(value)
