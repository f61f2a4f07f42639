"""The training loop."""

import logging
import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import get_linear_schedule_with_warmup

from . import UserError
from .chunks import Window
from .model import PlmIcd
from .scoring import Gold

log = logging.getLogger(__package__)


@dataclass(frozen=True)
class Recipe:
    epochs: int
    batch_notes: int
    encoder_rate: float
    head_rate: float


class Examples:
    """Notes as the model reads them. A frozen encoder's states never change, so they are worked out once."""

    def __init__(self, model: PlmIcd, notes: list[list[Window]], gold: Gold) -> None:
        self.model = model
        self.notes = notes
        self.gold = gold
        self._is_frozen = not any(weights.requires_grad for weights in model.encoder.parameters())
        self._states: dict[Window, Tensor] = {}

    def _window_logits(self, window: Window) -> Tensor:
        device = self.model.encoder.device
        text_mask = window.text_mask.flatten().bool().to(device)
        states = self._states.get(window)
        if states is None:
            states = self.model.encode(window.input_ids.to(device), window.attention_mask.to(device))[text_mask]
            if self._is_frozen:
                self._states[window] = states.cpu()
        logits: Tensor = self.model.head(states.to(device), text_mask[text_mask])[0]
        return logits

    def loss(self, row: int) -> Tensor:
        """On the note's first window, which bounds the memory that its gradients take."""
        self.model.train()
        self.model.encoder.train(not self._is_frozen)
        logits = self._window_logits(self.notes[row][0])
        right, scored = self.gold.right[row].to(logits), self.gold.scored[row].to(logits)
        return binary_cross_entropy_with_logits(logits, right, weight=scored, reduction="sum")

    @torch.no_grad()
    def probabilities(self) -> Tensor:
        """Notes x labels. In a note of several windows, a code has its highest probability."""
        self.model.eval()
        rows = [torch.stack([self._window_logits(window) for window in note]).amax(dim=0) for note in self.notes]
        return torch.stack(rows).sigmoid().cpu()


def fit(model: PlmIcd, train: Examples, validation: Examples, recipe: Recipe) -> float:
    """Leaves the model as it was after its best epoch, and returns that epoch's threshold."""
    optimizer = torch.optim.AdamW(
        [
            {"params": model.encoder.parameters(), "lr": recipe.encoder_rate},
            {"params": model.head.parameters(), "lr": recipe.head_rate},
        ]
    )
    steps = recipe.epochs * math.ceil(len(train.notes) / recipe.batch_notes)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 20, steps)
    best_f1, best_threshold, best_weights = -1.0, 0.0, {}
    for epoch in range(1, recipe.epochs + 1):
        total = 0.0
        for batch in torch.randperm(len(train.notes)).split(recipe.batch_notes):
            for row in batch.tolist():
                loss = train.loss(row)
                torch.autograd.backward(loss / len(batch))
                total += loss.item()
            if not math.isfinite(total):
                raise UserError("Training diverged. Lower --encoder-rate or --head-rate.")
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        f1, threshold = validation.gold.best_threshold(validation.probabilities())
        log.info(
            "epoch %d: loss %.2f, validation micro-F1 %.3f at %.2f", epoch, total / len(train.notes), f1, threshold
        )
        if f1 >= best_f1:
            best_f1, best_threshold = f1, threshold
            best_weights = {name: weights.to("cpu", copy=True) for name, weights in model.state_dict().items()}
    model.load_state_dict(best_weights)
    return best_threshold
