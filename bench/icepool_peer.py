"""Does one piece of work with Icepool, and prints its CPU time and its answer.

Icepool remembers results, so each measurement needs a process of its own.
"""

import json
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import icepool
from icepool import Die, Pool, Vector, d


class LargestSet(icepool.MultisetEvaluator):
    def next_state(self, state: int | None, _order: Any, _face: int, count: int) -> int:
        return max(state or 0, count)


def genesys() -> Any:
    def die(faces: str) -> Any:
        def score(face: str) -> Any:
            wins = face.count("S") + face.count("!") - face.count("F") - face.count("?")
            return Vector([wins, face.count("A") - face.count("T"), face.count("!"), face.count("?")])

        return Die([score(face) for face in faces.split()])

    kinds = [
        "- S S SS SS A SA SA SA AA AA !",
        "- S S SS A A SA AA",
        "- - S SA AA A",
        "- F FF T T T TT FT",
        "- F F FF FF T T FT FT TT TT ?",
        "- - F F T T",
    ]
    total = 4 @ die(kinds[0])
    for faces in kinds[1:]:
        total += 4 @ die(faces)
    return total


def risk() -> Any:
    def lined_up(dice: int) -> Any:
        return d(6).pool(dice).expand()

    def losses(attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[int, int]:
        pairs = list(zip(reversed(attack), reversed(defence)))
        won = sum(a > b for a, b in pairs)
        return len(pairs) - won, won

    clash = {(a, b): icepool.map(losses, lined_up(a), lined_up(b)) for a in (1, 2, 3) for b in (1, 2)}

    def fight(a: int, b: int) -> Any:
        if a == 0 or b == 0:
            return a, b
        return clash[min(a, 3), min(b, 2)].map(lambda lost: (a - lost[0], b - lost[1]), star=False)

    return Die([(30, 30)]).map(fight, star=True, repeat="inf")


WORK: dict[str, Callable[[], Any]] = {
    "1000d6": lambda: 1000 @ d(6),
    "100d100": lambda: 100 @ d(100),
    "100d6": lambda: 100 @ d(6),
    "200d{0,0,1,1,1,2,3,5}": lambda: 200 @ Die([0, 0, 1, 1, 1, 2, 3, 5]),
    "100d10kh50": lambda: d(10).highest(100, 50),
    "50d20kh10": lambda: d(20).highest(50, 10),
    "10d10!!cap9kh5": lambda: d(10).explode(depth=9).highest(10, 5),
    "{4d6+4d8+4d10+4d12}kh5": lambda: Pool({d(6): 4, d(8): 4, d(10): 4, d(12): 4}).highest(5).sum(),
    "largest-set.dice": lambda: LargestSet().evaluate(d(10).pool(30)),
    "genesys.dice": genesys,
    "risk.dice": risk,
}


def main() -> None:
    sys.setrecursionlimit(10_000)  # Icepool recurses once for each die of a sum
    start = time.process_time()
    roll = WORK[sys.argv[1]]()
    seconds = time.process_time() - start
    total = roll.denominator()
    answer = {
        str(outcome) if isinstance(outcome, int) else f"[{' '.join(map(str, outcome))}]": str(Fraction(ways, total))
        for outcome, ways in roll.items()
        if ways
    }
    json.dump({"seconds": seconds, "answer": answer, "version": icepool.__version__}, sys.stdout)


if __name__ == "__main__":
    main()
