"""A start for the attention. From random weights, a rare code learns its notes by heart before it finds its word."""

import torch
from torch import Tensor

from .chunks import Window
from .model import PlmIcd

#: How many of a code's notes give its cue's state, and how many notes give the state of an ordinary token.
CUE_SAMPLES = 3
ORDINARY_SAMPLES = 20
#: How far the cue starts above an ordinary token, in the attention's score and in the code's logit.
CUE_SCORE = 12.0
CUE_LOGIT = 5.0


def _pointing_at(cues: Tensor, ordinary: Tensor) -> Tensor:
    """For each cue, weights whose product is greater by 1 with it than with an ordinary token."""
    offsets = cues - ordinary.mean(dim=0)
    return offsets / offsets.square().sum(dim=1, keepdim=True).clamp(min=1e-3)


@torch.no_grad()
def aim_at_cues(model: PlmIcd, notes: list[Window], right: Tensor) -> None:
    """Aims each code at its cue: the one token whose presence predicts it best, by F1 on the training notes."""
    model.eval()
    device = model.encoder.device
    tokens = [note.input_ids[note.text_mask == 1].unique() for note in notes]
    notes_with = torch.cat(tokens).bincount()

    def states(note: Window, wanted: Tensor) -> Tensor:
        """The states of the wanted tokens in the first chunk that has any."""
        chunk = wanted.any(dim=1).nonzero()[0]
        encoded = model.encode(note.input_ids[chunk].to(device), note.attention_mask[chunk].to(device))
        return encoded[wanted[chunk].flatten().to(device)]

    def cue_state(coded: list[int]) -> Tensor:
        hits = torch.cat([tokens[row] for row in coded]).bincount(minlength=len(notes_with))
        cue = (hits / (notes_with + len(coded))).argmax()
        samples = [notes[row] for row in coded if cue in tokens[row]][:CUE_SAMPLES]
        found = [states(note, (note.input_ids == cue) & (note.text_mask == 1)) for note in samples]
        return torch.cat(found).mean(dim=0)

    cues = torch.stack([cue_state(column.nonzero().flatten().tolist()) for column in right.T])
    ordinary = torch.cat([states(note, note.text_mask == 1) for note in notes[:ORDINARY_SAMPLES]])
    head = model.head
    torch.nn.init.eye_(head.key.weight)
    head.query.weight.copy_(CUE_SCORE * _pointing_at(cues.tanh(), ordinary.tanh()))
    head.verdict.weight.copy_(CUE_LOGIT * _pointing_at(cues, ordinary))
    base_rates = right.sum(dim=0) / (len(notes) + 1)
    head.verdict.bias.copy_(base_rates.logit().to(device) - head.verdict.weight @ ordinary.mean(dim=0))
