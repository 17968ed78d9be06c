"""The public face of a match: its states, their views, and how one starts."""
