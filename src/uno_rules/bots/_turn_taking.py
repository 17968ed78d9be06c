"""The former home of `acting_order`."""

from ._lineup import acting_order

__all__ = ["acting_order"]
