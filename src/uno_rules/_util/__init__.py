"""Python helpers that know nothing of UNO."""
