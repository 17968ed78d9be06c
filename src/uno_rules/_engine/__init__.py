"""The game itself: what is legal (`leads`, `legality`, `listing`) and what it does (`moves`)."""
