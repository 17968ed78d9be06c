"""The ids that reworded messages had in a release, so that users' catalogues still translate them.

The code must keep passing every parameter that the former id has a placeholder for.
"""

# The present English, then the released one.
FORMER_IDS: dict[str, str] = {
    "{seat:name} has to {phase:awaited}.": "{seat:name} has a choice to make: {phase:word}.",
    "Scores: {scores:each}": "Scores: {scores:each} (the match ends at {target})",
    "Scores: {scores:each} (the match ends at {target}, or after round {last})": (
        "Scores: {scores:each} (the match ends at {target})"
    ),
    "'{verb:word}' is not possible now; {seat:name} has to {phase:awaited}": (
        "phase '{phase:word}' has no action '{verb:word}'"
    ),
    "'{action:label}' is not one of the choices; {seat:name} has to {phase:awaited}": (
        "'{action}' is not on offer in phase '{phase:word}'"
    ),
    "{seat:name} can only catch others": "{seat:name} cannot catch itself",
    "that player is already at the table": "it is already at the table",
    "You hold {cards}.": "Hand: {cards}",
    "You have to {phase:awaited}.": "It is your turn.",
    "Everybody in play has to {phase:awaited}!": "Everybody in play: {phase:word}!",
}
