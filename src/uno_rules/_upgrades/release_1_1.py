"""What 1.1.0 stored: pickles that name private things, catalogues of its messages, and rooms."""

from typing import Any

MOVED_NAMES = {
    "._game.state": {".": "State"},
    "._game.view": {".": "View"},
    "._rules.rules": {".": "Rules"},
    ".bots._entrants": {"._upgrades.release_1_0:PickledFields": "Entrant"},
    ".hosting._room": {".hosting": "Room"},
    ".pettingzoo._episodes": {".pettingzoo._episodes": "Episodes"},
    ".testing._rule_sets": {".testing": "rule_sets"},
}

REWORDED = [
    (
        "Which cards may go together: numbers, all coloured cards, or wilds too.",
        "Which cards may go together: numbers, coloured cards, all, or copies of one card.",
    ),
    (
        "Whether drawing ends the turn, or the drawn card may be played.",
        "Whether drawing ends the turn, or a drawn card that fits may or must be played.",
    ),
    (
        "From {source} under the top card: {cards}.",
        "{source} discards {cards}.",
    ),
    (
        "{seat:name} has a choice to make: {phase:word}.",
        "{seat:name} has to {phase:awaited}.",
    ),
    (
        "Scores: {scores:each} (the match ends at {target})",
        "Scores: {scores:each}",
        "Scores: {scores:each} (the match ends at {target}, or after round {last})",
    ),
    (
        "phase '{phase:word}' has no action '{verb:word}'",
        "'{verb:word}' is not possible now; {seat:name} has to {phase:awaited}",
    ),
    (
        "'{action}' is not on offer in phase '{phase:word}'",
        "'{action:label}' is not one of the choices; {seat:name} has to {phase:awaited}",
    ),
    (
        "{seat:name} cannot catch itself",
        "{seat:name} can only catch others",
    ),
    (
        "it is already at the table",
        "that player is already at the table",
    ),
    (
        "You may now: {menu:label}.",
        "You may now: {menu:label}",
    ),
    (
        "Hand: {cards}",
        "You hold {cards}.",
    ),
    (
        "It is your turn.",
        "You have to {phase:awaited}.",
    ),
    (
        "Everybody in play: {phase:word}!",
        "Everybody in play has to {phase:awaited}!",
    ),
    (
        "A Reverse turns the direction round, and never skips.",
        "Each {card} turns the direction round, and never skips.",
    ),
    (
        "A Reverse turns the direction round, and with two players also skips.",
        "Each {card} turns the direction round, and with two players also skips.",
    ),
    (
        "A Skip makes the next player miss a turn.",
        "Each {card} makes the next player miss a turn.",
    ),
    (
        "A Skip or Reverse must match by colour.",
        "Each {cards:either} must match by colour.",
    ),
    (
        "A card with a + is a penalty: the next player cannot answer it, and draws that many "
        "cards.",
        "A card with a + is a penalty: the next player cannot answer it with a card, and draws "
        "that many cards.",
        "A card with a + is a penalty of that size.",
        "A penalty falls on the next player, who takes it by drawing that many cards.",
    ),
    (
        "An opening Reverse makes play go the other way.",
        "An opening {cards:either} makes play go the other way.",
    ),
    (
        "On an opening Reverse the dealer starts, and play goes the other way.",
        "On an opening {cards:either} the dealer starts, and play goes the other way.",
    ),
    (
        "An opening Skip or penalty card does nothing.",
        "An opening {cards:either} does nothing.",
    ),
    (
        "An opening Skip or penalty card hits the starting player.",
        "An opening {cards:either} hits the starting player.",
    ),
    (
        "An opening wild with a penalty is replaced; on any other, the starting player names the "
        "colour.",
        "An opening {cards:either} is replaced; on any other wild, the starting player names the "
        "colour.",
    ),
    (
        "That costs them the turn.",
        "Taking a penalty costs the turn.",
    ),
    (
        "They then take their turn as usual.",
        "Whoever takes a penalty then has their turn as usual.",
    ),
    (
        "Each round starts on the light side. You see the backs of the others' cards, but not of "
        "your own. A Flip turns over every hand and both piles; the card that comes up sets the "
        "colour and does nothing, and if it is a wild, you name the colour. A Flip never opens a "
        "round. Skip Everyone skips all the others. After Wild Draw Colour the next player draws "
        "until the named colour comes; it is played alone, and no card answers it. Hands are "
        "scored as they lie.",
        "Each round starts on the light side. You see the backs of the others' cards, but not of "
        "your own. After Wild Draw Colour the next player draws from the pile until the named "
        "colour comes. Hands count as they lie when the round ends.",
    ),
    (
        "Skip Everyone skips all the others. Discard All takes your other cards of its colour "
        "with it, and they do nothing. The reversing +4 turns the direction before it penalises; "
        "with two players it hits you, and you may stack it back. After a Roulette the next "
        "player names a colour, draws face up until it comes, keeps all those cards and misses "
        "the turn. Discard All and Roulette are always played alone.",
        "The reversing +4 turns the direction before it penalises. With two players its penalty "
        "falls on you, in place of the next player, unless it is your last card. After a Roulette "
        "the next player names a colour, draws face up from the pile until it comes, keeps all "
        "those cards and misses the turn.",
    ),
    (
        "If one fits, you must play it.",
        "If you cannot play, draw until you can. Then you must play a card drawn this turn.",
    ),
    (
        "Swap Hands ({swap_hands} in the deck): name a colour, then swap hands with a player of "
        "your choice.",
        "Swap Hands: name a colour, then swap hands with a player of your choice.",
    ),
    (
        "Shuffle Hands ({shuffle_hands} in the deck): name a colour, then shuffle all hands "
        "together and deal them out from the next player on.",
        "Shuffle Hands: name a colour, then shuffle all hands together and deal them out from the "
        "next player on.",
    ),
    (
        "These wilds score 40. As a last card or an opening card, each is a plain Wild.",
        "No hands move after a last card or an opening card.",
    ),
    (
        "Two more wilds: one swaps hands with a seat, and one redeals all hands.",
        "More wilds: one swaps hands with a seat, one redeals all hands, and one is blank.",
    ),
    (
        "With {cards} cards or more you are out until the next round, and your hand counts as "
        "{bonus} points. The last player left wins the round. A penalty from the round's last "
        "card puts nobody out: those cards are simply scored.",
        "With {cards} cards or more you are out until the next round, and your hand counts as "
        "{bonus} points. The last player or team left wins the round.",
        "A penalty from the card that ends the round puts nobody out.",
        "With {cards} cards or more you are out until the next round.",
    ),
    (
        "Play one card that matches the current colour or the top card's number or symbol, or "
        "play a wild and name the colour. Otherwise draw one card; if none is left even after "
        "reshuffling the discards, pass.",
        "Play a card that matches the current colour or the top card's number or symbol.",
        "Or play a wild, and name the colour.",
        "Otherwise draw; if nothing is left even after a reshuffle, pass.",
        "Otherwise draw one card; if none is left even after a reshuffle, pass.",
    ),
    (
        "If you bluffed, you draw the penalty and {bluff_extra} more, and the challenger plays "
        "on. If not, the challenger draws the penalty and {challenge_extra} more, and misses the "
        "turn.",
        "If you bluffed, you draw the penalty, and the challenger plays on. If not, the "
        "challenger draws the penalty and {challenge_extra} more, and misses the turn.",
    ),
    (
        "Facing a penalty, you may add a penalty card and pass the total on, which gives up any "
        "challenge.",
        "Facing a penalty, you may add a penalty card and pass the total on.",
    ),
    (
        "Up to {max_players} can play. Everybody is dealt a hand of {hand_size}, and one card is "
        "turned up. Play goes clockwise, and each later round starts one player further on.",
        "Up to {max_players} can play. Everybody is dealt a hand of {hand_size}, and one card is "
        "turned up. Play goes clockwise.",
    ),
    (
        "If everybody passes in a row, the round ends without points. The match ends after the "
        "round in which somebody reaches {target_score}.",
        "If everybody passes in a row, the round ends without points.",
        "If everybody passes in a row, the round ends, without points if nobody has gone out.",
        "The match ends after the round in which somebody reaches {target_score}.",
    ),
    (
        "At the latest, it ends after round {max_rounds}.",
        "The match is a single round.",
    ),
    (
        "A penalty from that card is still drawn.",
        "A penalty from the card that ends the round is still drawn.",
    ),
    (
        "Nobody draws a penalty from that card.",
        "Nobody draws a penalty from the card that ends the round.",
    ),
    (
        "A round's winner scores the cards in all other hands, and the highest score wins the "
        "match.",
        "A round's winners score the cards in their opponents' hands, and the highest score wins "
        "the match.",
    ),
    (
        "A deflected penalty keeps its size, skips nobody, and can no longer be challenged.",
        "A deflected penalty keeps its size, and skips nobody.",
    ),
    (
        "Nor can you on an action card.",
        "You cannot go out on an action card.",
    ),
    (
        "Partners share one score, and win together. When one goes out, the team wins the round, "
        "and its own hands do not count towards a winner's points. Nobody can join a match under "
        "way.",
        "Partners share one score, to which each adds, and win together. Nobody can join a match "
        "under way.",
    ),
    (
        "Several cards of one number in one play make every other seat draw.",
        "With multi-play, several cards of one number in one play make every other seat draw.",
    ),
]


def room_as_written(room: dict[str, Any]) -> dict[str, Any]:
    """A saved room as its checksum saw it. It had `60.0`, which JavaScript turns into `60`."""
    timing = room["timing"]
    seconds = [key for key in ("turn_seconds", "pause_seconds") if type(timing[key]) is int]
    return room | {"timing": timing | {key: float(timing[key]) for key in seconds}}


def upgrade_room(room: dict[str, Any]) -> dict[str, Any]:
    """Convert a saved room to 1.2.0's. It had no owner or timers, and knew catalogues by tag."""
    own_tags: dict[str, int] = {}

    def language(old: Any) -> Any:
        return old["tag"] if old["is_bundled"] else own_tags.setdefault(old["tag"], len(own_tags))

    people, bots = [], 0
    for arrival, old in enumerate(room["people"]):
        bots += old["id"] is None
        kind = "number" if old["id_is_number"] else "text"
        people.append(
            {key: old[key] for key in old if key != "id_is_number"}
            | {"id": f"bot:{bots}" if old["id"] is None else f"{kind}:{old['id']}"}
            | {"language": old["language"] and language(old["language"])}
            | {"arrival": arrival, "stand_in": None, "is_returning": False}
        )
    return {key: room[key] for key in room if key != "timing"} | {
        "people": people,
        "language": language(room["language"]),
        "catalogues": [{"tag": tag, "digest": None, "path": None} for tag in own_tags],
        "settings": room["timing"] | {"joining": "any_time"},
        "kicked": [],
        "has_owner": False,
        "owner": None,
        "is_closed": False,
        "first_turn_id": 1,
        "timers": None,
    }


def upgrade_single_agent(stored: dict[str, Any], empty_lineup: Any) -> dict[str, Any]:
    """Replace the private objects of a pickled `SingleAgentEnv` by what they held."""
    for seat, (_, bot) in stored.pop("_bots", {}).items():
        empty_lineup.add(seat, lambda seed, made=bot: made)
    return stored | {
        "_episodes": vars(stored["_episodes"]) | {"bots": empty_lineup},
        "_opponents": [opponent["spec"] for opponent in stored["_opponents"]],
    }


def upgrade_search_notes(stored: dict[str, Any]) -> dict[str, Any]:
    """Tracker data for a pickled `search` bot, which noted how many cards lack which."""
    if "hunches" in stored:  # 1.0.0
        notes = stored["hunches"]["_by_seat"]
        by_seat = {seat: (note["count"], note["lacking"]) for seat, note in notes.items()}
    else:
        by_seat, _ = stored["hunches_as_data"]
    return {"hands": {seat: ([], [lacking] * count) for seat, (count, lacking) in by_seat.items()}}
