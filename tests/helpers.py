"""Short ways to set up a table."""

import uno_rules as uno

FIVE = ("draw_until_playable", "jump_in", "multi_play", "seven_zero", "stacking")
TEN = (*FIVE, "deflect", "extra_wilds", "hand_limit", "number_finish", "teams")


def rules(*variants, **config):
    """Rules with these variants on, each given by its name or its class."""
    plugins = [variant for variant in variants if not isinstance(variant, str)]
    names = [getattr(variant, "name", variant) for variant in variants]
    return uno.Rules.from_dict({"variants": names, **config}, plugins=plugins)


def position(*hands, rules=None, top="R3", moves=(), **details):
    state = uno.from_position(rules, hands, top, **details)
    for move in moves:
        state = state.apply(move)
    return state
