"""Coded notes: reading them, and dealing them into parts."""

import json
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from . import UserError

CODE_SHAPE = re.compile(r"([A-Z](?:\d[0-9A-Z]|A\d))\.?([0-9A-Z]{1,4})?", re.ASCII)
CONVERT = "`leadterm classifier notes FILE --out NEW.jsonl` makes such a file from CSV and other exports."


@dataclass(frozen=True)
class Note:
    text: str
    codes: frozenset[str]
    #: Judgement calls, which are neither taught nor scored.
    optional: frozenset[str]


@dataclass(frozen=True)
class Split:
    train: list[Note]
    #: Picks the epoch and the threshold.
    validation: list[Note]
    #: Scored once, at the end.
    test: list[Note]


def _code(entry: object) -> str:
    typed = entry.get("code") if isinstance(entry, dict) else entry
    match = CODE_SHAPE.fullmatch(str(typed).strip().upper())
    if not match:
        raise ValueError("lists something that is not an ICD-10-CM code")
    return ".".join(part for part in match.groups() if part)


def _note(line: bytes) -> Note:
    try:
        row = json.loads(line.decode("utf-8-sig"))
    except ValueError:
        raise ValueError("is not one JSON object in UTF-8") from None
    match row:
        case {"text": str(text), "codes": list(codes)} if text.strip():
            optional = row.get("optional") or []
            return Note(text, frozenset(map(_code, codes)), frozenset(map(_code, optional)))
    raise ValueError('needs a "text" and a list of "codes"')


def read_notes(paths: Iterable[Path]) -> list[Note]:
    notes: list[Note] = []
    for path in paths:
        before = len(notes)
        with path.open("rb") as lines:
            for number, line in enumerate(lines, start=1):
                try:
                    if line.strip():
                        notes.append(_note(line))
                except ValueError as fault:
                    raise UserError(f"{path}: line {number} {fault}. The trainer reads JSON Lines; {CONVERT}") from None
        if len(notes) == before:
            raise UserError(f"{path} holds no notes. Check that it is the right file.")
    return notes


def split_notes(notes: list[Note], validation: list[Note], test: list[Note], seed: int) -> Split:
    """A part that is not given is a tenth of the notes. No text stands in two parts."""
    given = {note.text for note in validation + test}
    rest = list({note.text: note for note in notes if note.text not in given}.values())
    random.Random(seed).shuffle(rest)
    tenth = len(rest) // 10
    if not tenth:
        raise UserError(f"There are {len(rest)} different notes to train on. Give at least 10.")
    validation = validation or [rest.pop() for _ in range(tenth)]
    test = test or [rest.pop() for _ in range(tenth)]
    return Split(rest, validation, test)
