"""`python -m tests.scenes.balance [seeds] [first seed] [title]`: how often each scripted party wins."""

import sys
from collections import Counter

from bot.rules.model.plot import Ending
from bot.scenes.scripts import ready_scripts
from tests.scenes.parties import Reckless, Sensible, company

SIZES = (1, 4)


def endings(script, party, size, seeds):
    return Counter(party(script, seed, company(seed, size)).play() for seed in seeds)


def main(count="60", first="0", title=""):
    seeds = range(int(first), int(first) + int(count))
    for script in (one for one in ready_scripts().values() if title in one.title):
        for size in SIZES:
            for party in (Sensible, Reckless):
                met = endings(script, party, size, seeds)
                won = met.pop(Ending.WON, 0) / len(seeds)
                losses = ", ".join(f"{ending} {times}" for ending, times in met.most_common())
                print(f"{script.title:24} {size} {party.__name__} {won:4.0%}  {losses}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
