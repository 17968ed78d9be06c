"""The game itself. Start reading at `transition.advance`, which makes one move.

- `state_fields` declares what a state holds, and `draft` is its mutable copy during a move.
- `allowed` and `combinations` say what a seat may do. `listing` lists that, and `legality` says
  why anything else is refused.
- `moves` carries out each kind of action, and the effects that plugins return.
"""
