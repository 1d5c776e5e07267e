"""A daemon to be killed. It plays as fast as it can, and prints each action once the table has shown it."""

import os
import random
import sys
import traceback
from pathlib import Path

from tests.companion.playing import Player, guess, sealed


def play_for_ever(folder, seed, report):
    chance = random.Random(seed)
    play = Player(folder, seed, kit="tap")
    show = play.daemon.rig.show

    def acknowledge(display, frame):
        if match := play.table.match:
            os.write(report, f"{match.record.key} {','.join(match.record.actions)}\n".encode())
        show(display, frame)

    play.daemon.rig.show = acknowledge
    while True:
        view = play.view()
        if view["game"] is None or view["over"] or view["phase"] == "secret":
            play(chance.choice(["game civil-war", "game civil-war", sealed()]))
        elif view["game"] == "argentina":
            play(guess(" ".join(chance.choices("123456", k=4))), "press ok")
        else:
            play(f"do {chance.choice([*view['legal'], 'undo'])}")


if __name__ == "__main__":
    # Forking saves starting Python 200 times. Each child is a whole daemon with nothing open yet.
    Player(Path(sys.argv[1], "warm-up"), kit="tap").close()
    for seed in sys.stdin:
        if child := os.fork():
            os.waitpid(child, 0)
            print("\ndead", flush=True)
        else:
            print(os.getpid(), flush=True)
            try:
                play_for_ever(Path(sys.argv[1], "state"), int(seed), sys.stdout.fileno())
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(1)
