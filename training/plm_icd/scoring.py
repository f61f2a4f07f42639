"""Micro-F1. A right code that the model has no label for counts as missed."""

import torch
from torch import Tensor

from .notes import Note

THRESHOLDS = [percent / 100 for percent in range(1, 100)]
MOST_COMMON_CODES = 50


class Gold:
    """The right answers for some notes, as notes x labels."""

    def __init__(self, notes: list[Note], labels: list[str]) -> None:
        column = {code: index for index, code in enumerate(labels)}
        self.right = torch.zeros(len(notes), len(labels), dtype=torch.bool)
        self.scored = torch.ones_like(self.right)
        for row, note in enumerate(notes):
            self.right[row, [column[code] for code in note.codes if code in column]] = True
            self.scored[row, [column[code] for code in note.optional - note.codes if code in column]] = False
        self.total = sum(len(note.codes) for note in notes)

    def micro_f1(self, predicted: Tensor) -> float:
        hits = int((predicted & self.right).sum())
        return 2 * hits / max(1, int((predicted & self.scored).sum()) + self.total)

    def best_threshold(self, probabilities: Tensor) -> tuple[float, float]:
        """The best micro-F1 and its threshold. Of thresholds that tie, the middle one is the safest."""
        scores = [self.micro_f1(probabilities >= threshold) for threshold in THRESHOLDS]
        best = max(scores)
        tied = [threshold for threshold, score in zip(THRESHOLDS, scores, strict=True) if score == best]
        return best, tied[len(tied) // 2]

    def commonest_codes_f1(self) -> float:
        """The rival that reads nothing: the first labels, which are the commonest, as many as suit these notes best."""
        rank = torch.arange(self.right.shape[1])
        return max(self.micro_f1(rank < count) for count in range(1, MOST_COMMON_CODES + 1))
