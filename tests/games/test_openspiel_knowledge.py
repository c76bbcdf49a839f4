"""In every supported game, a seat is told all that its player knows, and nothing else."""

import re

import pytest
from spiel_histories import Table, is_open, moments_of, supported_games

# Solving a deal of bridge is slow, and skips the play of the cards.
INSTEAD = {"bridge": Table("bridge", ("use_double_dummy_result=false",))}
TABLES = [
    *(INSTEAD.get(name, Table(name)) for name in supported_games()),
    Table("goofspiel", ("imp_info=true", "num_cards=5"), 3),
    Table("laser_tag", ("fully_obs=false",)),
    Table("phantom_ttt", ("obstype=reveal-numturns",)),
    Table("restricted_nash_response", ("inner_game=leduc_poker(players=3)",)),
    Table("turn_based_simultaneous_game", ("inner_game=goofspiel(imp_info=true,num_cards=4)",)),
    *(Table(name, players=3) for name in ("hanabi", "go_fish", "leduc_poker")),
    Table("universal_poker", ("numPlayers=3", "blind=1 2 0", "stack=20 20 20", "firstPlayer=3 1")),
]

# Their strings show secrets, so only their tensors say what a player knows.
STRINGS_SHOW_TOO_MUCH = {"dark_hex", "go_fish", "repeated_leduc_poker"}
# Each of these leaves out something that is no secret.
STATE_SAYS_TOO_LITTLE = {"cribbage": "the order in which one's own cards came"}
TENSORS_SAY_TOO_LITTLE = {
    "euchre": "going alone",
    "kriegspiel": "the rival's illegal tries, which the umpire calls out",
    "laser_tag": "which way a rival in sight faces",
    "phantom_go": "the rival's illegal tries, likewise",
    "repeated_leduc_poker": "the showdown",
}
# Its tensor has the count for the fifty-move rule, which its information state keeps from a player.
TENSORS_SHOW_TOO_MUCH = {"kriegspiel"}
# At a real table all hear each move, so these send events though they have secrets.
MOVES_ARE_PUBLIC = {"dou_dizhu", "hanabi"}


def without_events(moment):
    return moment._replace(sent=tuple(re.sub(r"(?m)^event .*\n", "", text) for text in moment.sent))


def clash(moments, same, follows):
    """Two values of the `follows` fields, if they ever differ where the `same` fields do not."""
    first = {}
    for moment in moments:
        key, value = (
            [getattr(moment, name) for name in names.split()] for names in (same, follows)
        )
        if first.setdefault((moment.seat, *key), value) != value:
            return first[moment.seat, *key], value
    return None


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_seat_is_told_what_its_player_knows(table):
    name, hides = table.name, not is_open(table)
    moments = moments_of(table, *((3, 12, 32) if hides else (2, 4, 16)))
    assert len({moment.seat for moment in moments}) > 1

    # Nothing is missing: seats that were sent the same lines know the same.
    if name not in STRINGS_SHOW_TOO_MUCH:
        assert not clash(moments, "sent", "states")
        assert not clash(moments, "sent", "observations")
    if name not in TENSORS_SHOW_TOO_MUCH:
        assert not clash(moments, "sent moves", "tensors")

    # Nothing leaks: seats that know the same were sent the same lines, and see the same picture.
    if name in MOVES_ARE_PUBLIC:
        moments = list(map(without_events, moments))
    if hides and name != "repeated_poker":  # for which OpenSpiel has nothing with the board in it
        has_states = any(moments[-1].states) and name not in STATE_SAYS_TOO_LITTLE
        known = "states" if has_states else "states observations"
        assert not clash(moments, f"moves legal {known}", "sent picture")
        if any(moments[-1].tensors) and name not in TENSORS_SAY_TOO_LITTLE:
            assert not clash(moments, "moves legal tensors", "sent picture")


def test_the_sweep_leaves_out_no_kind_of_game():
    assert len(supported_games()) > 96
    assert {"universal_poker", "python_team_dominoes", "misere"} < {*supported_games()}
