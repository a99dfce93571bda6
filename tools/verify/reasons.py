"""Check the coach's reasons over many positions, or write some out for a reader to judge.

python -m tools.verify.reasons classic --positions 1000
python -m tools.verify.reasons grid --positions 100 --write grid.txt
"""

import argparse
from collections import Counter
from pathlib import Path

from tools.verify import reason_claims, reason_sheets
from tools.verify.reason_positions import cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=("classic", "grid"))
    parser.add_argument("--positions", type=int, default=1000, metavar="N")
    parser.add_argument("--seed", default="reasons")
    parser.add_argument("--write", type=Path, metavar="FILE", help="write one reason of each position, with its facts")
    args = parser.parse_args()
    checked: Counter[str] = Counter()
    faults = 0
    sheets = [reason_sheets.INTRODUCTIONS[args.game]]
    for number, (view, moves) in enumerate(cases(args.game, args.seed, args.positions), 1):
        for move in moves:
            for fault in reason_claims.faults(view, move, checked):
                faults += 1
                print(f"{fault}\n{reason_sheets.sheet(view, move)}\n")
        if args.write:
            # One in three is about the best move.
            sheets.append(f"--- {number} ---\n{reason_sheets.sheet(view, moves[-1 if number % 3 else 0])}")
    if args.write:
        args.write.write_text("\n\n".join(sheets) + "\n", encoding="utf-8")
    for kind, count in sorted(checked.items()):
        print(f"{count:6} {kind}")
    print(f"{faults:6} false")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
