"""The command line: `python -m training.plm_icd`."""

import json
import logging
import math
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from . import UserError
from .notes import read_notes, split_notes


def _at_least(least: float, kind: type[int | float] = int) -> Callable[[str], float]:
    def number(typed: str) -> float:
        if not least <= kind(typed) < math.inf:
            raise ArgumentTypeError(f"give {least} or more")
        return kind(typed)

    return number


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="python -m training.plm_icd",
        description="Train a PLM-ICD classifier for Leadterm.",
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    count, rate = _at_least(1), _at_least(0, float)
    add = parser.add_argument
    add("notes", nargs="+", type=Path, help='JSON Lines, each with a "text" and its "codes"')
    add("--encoder", required=True, help="a Hugging Face name or folder, of a BERT or a RoBERTa")
    add("--out", required=True, type=Path, help="the model folder to make")
    add("--validation", nargs="+", type=Path, default=[], help="notes that pick the threshold; else a tenth is drawn")
    add("--test", nargs="+", type=Path, default=[], help="notes for the final score; else a tenth is drawn")
    add("--test-probabilities", type=Path, help="write the test notes' probabilities here, as JSON")
    add("--min-uses", type=count, default=10, help="leave out a code with fewer uses in the training notes")
    add("--epochs", type=count, default=20, help="passes over the notes; the best is kept")
    add("--batch-notes", type=count, default=8, help="notes to each step")
    add("--encoder-rate", type=rate, default=5e-5, help="the encoder's learning rate")
    add("--head-rate", type=rate, default=1e-3, help="the attention's learning rate")
    add("--chunk-tokens", type=_at_least(16), default=128, help="tokens that the encoder reads at once")
    add("--window-chunks", type=count, default=32, help="chunks that a code attends over at once")
    add("--layers", type=count, help="keep only the encoder's first layers")
    add("--freeze-encoder", action="store_true", help="train only the attention, holding every note's states in memory")
    add("--seed", type=_at_least(0), default=1, help="for the split and the training")
    return parser.parse_args()


def main() -> None:
    options = _options()
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    notes, validation, test = map(read_notes, (options.notes, options.validation, options.test))
    split = split_notes(notes, validation, test, options.seed)
    options.out.mkdir(parents=True, exist_ok=True)
    if any(options.out.iterdir()):
        raise UserError(f"{options.out} is not empty. Give --out a new folder.")

    # PyTorch takes seconds to load, so it waits until the call is known to be sound.
    from .pipeline import run

    print(json.dumps(run(split, options)))


if __name__ == "__main__":
    try:
        main()
    except (UserError, OSError) as fault:
        sys.exit(str(fault))
