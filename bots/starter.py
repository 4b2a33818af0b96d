"""A bot for noughts. Change choose_move, then try: noughts tournament starter.py easy"""

import random
import sys

Cell = tuple[int, int]  # (column, row); (0, 0) is the top left


def choose_move(empty: list[Cell], mine: set[Cell], theirs: set[Cell], k: int) -> Cell:
    """Return one of the empty cells. Whoever gets k in a row wins."""
    # To see a value while you work on this: print(value, file=sys.stderr)
    return random.choice(empty)


def main() -> None:
    """Talk to the referee, one line at a time, in the Gomocup protocol."""
    cells: list[Cell] = []
    owners: dict[Cell, int] = {}  # 1 for this bot, 2 for its opponent
    k = 5
    for line in sys.stdin:
        command, *words = line.replace(",", " ").split()
        if command in ("START", "RECTSTART"):
            cells = [(x, y) for y in range(int(words[-1])) for x in range(int(words[0]))]
        if command in ("START", "RECTSTART", "RESTART"):
            owners.clear()
            print("OK", flush=True)
        elif command == "ABOUT":
            print('name="noughts starter"', flush=True)
        elif command == "INFO" and words[0] == "in_a_row":
            k = int(words[1])
        elif command == "TURN":
            owners[int(words[0]), int(words[1])] = 2
        elif command.isdigit():  # a mark of the position that follows BOARD
            owners[int(command), int(words[0])] = int(words[1])
        elif command == "END":
            return
        if command in ("BEGIN", "TURN", "DONE"):
            mine, theirs = ({c for c in owners if owners[c] == who} for who in (1, 2))
            x, y = choose_move([c for c in cells if c not in owners], mine, theirs, k)
            owners[x, y] = 1
            print(f"{x},{y}", flush=True)


if __name__ == "__main__":
    main()
