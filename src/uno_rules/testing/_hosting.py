"""The former home of these checks."""

from ._invariants import check_saving
from ._secrecy import check_secrecy, redealt

__all__ = ["check_saving", "check_secrecy", "redealt"]
