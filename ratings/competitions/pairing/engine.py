"""Everything that is asked of gacrux, FIDE's pairing and tie-break engine."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Any

from ratings.scores.boards import Board, Kind, Round, bye_points

_POINTS = {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0)}

# Players times possible pairs, summed over a round's weighted matchings: about two seconds' work.
# It is counted rather than timed so that every machine gives the same pairing.
_MAX_WORK = 2_500_000


def dutch_round(
    seeds: Sequence[int], present: Collection[int], rounds: Sequence[Round], is_last: bool = False
) -> list[Board] | None:
    """The next round by the Dutch system, where `seeds` are all who have entered.

    None if that system has no pairing, or if score groups of well over 100 make it too slow.
    In the last round, it lets the leaders break the limits on colours.
    """
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    class Bounded(pairing_dutch):
        work = 0

        def modify_edges(self, *bracket: Any) -> tuple[list[Any], list[Any]]:
            nodes, edges = super().modify_edges(*bracket)
            self.work += len(nodes) * len(edges)
            if self.work > _MAX_WORK:
                raise GacruxNoLegalPairing
            return nodes, edges

    bye = bye_points(rounds)
    event = _event(seeds, present, rounds, bye) | {"numRounds": len(rounds) + (1 if is_last else 2)}
    engine = Bounded(event, len(rounds) + 1, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(checkonly=False)
    except GacruxNoLegalPairing:
        return None
    pairs = [pair for bracket in brackets for pair in bracket["pairs"]]
    return [
        Board(seeds[pair["w"] - 1], seeds[pair["b"] - 1])
        if pair["b"]
        else Board(seeds[pair["w"] - 1], first_points=bye, kind=Kind.BYE)
        for pair in sorted(pairs, key=lambda pair: pair["board"])
    ]


def tie_breaks(
    players: Sequence[int], rounds: Sequence[Round], codes: Sequence[str], round_robin: bool
) -> dict[int, tuple[int, dict[str, float]]]:
    """Each player's rank, and their value for each of FIDE's tie-break codes."""
    from gacrux.tiebreak import tiebreak

    event = _event(players, (), rounds)
    options = {
        "tiebreak": list(codes),
        "pre_determined": round_robin,
        "swiss": not round_robin,
        "check": False,
    }
    rows = tiebreak(event, len(rounds), options).compute_tiebreaks(event, options)["competitors"]
    return {
        player: (row["rank"], dict(zip(codes, map(float, row["tiebreakScore"]), strict=True)))
        for player, row in zip(players, rows, strict=True)
    }


def berger_table(count: int) -> list[list[tuple[int, int]]]:
    """White's and black's places, from 0. In an odd field, place `count` stands for the bye."""
    from gacrux.berger import bergertables

    return [
        [(pair["white"] - 1, pair["black"] - 1) for pair in pairs.values()]
        for pairs in bergertables(count)["pairing"].values()
    ]


def _event(
    players: Sequence[int], present: Collection[int], rounds: Sequence[Round], bye: float = 1.0
) -> dict[str, Any]:
    numbers = {player: number for number, player in enumerate(players, 1)}
    return {
        "tournamentType": "",
        "teamTournament": False,
        "numRounds": len(rounds),
        "currentRound": len(rounds),
        "topColor": "w",
        "scoreSystem": {"game": _POINTS | {"P": Decimal(bye)}},
        "competitors": [
            {"cid": number, "rank": number, "random": number, "present": player in present}
            for player, number in numbers.items()
        ],
        "gameList": [
            _game(board, numbers, bye) | {"round": number}
            for number, boards in enumerate(rounds, 1)
            for board in boards
            if not board.unfinished
        ],
    }


def _game(board: Board, numbers: dict[int, int], bye: float) -> dict[str, Any]:
    is_pairing_bye = board.kind == Kind.BYE and board.first_points == bye
    played = is_pairing_bye or board.kind == Kind.GAME
    letters = {1: "W", 0.5: "D", 0: "L" if played else "Z"}

    def side(player: int | None, points: float | None) -> dict[str, Any] | None:
        result = "P" if is_pairing_bye else letters[points or 0]
        return None if player is None else {"cid": numbers[player], "result": result}

    return {
        "white": side(board.first, board.first_points),
        "black": side(board.second, board.second_points),
        "played": played,
    }
