"""PLM-ICD (Huang, Tsai and Chen, 2022): an encoder reads each chunk, and each code attends over all their tokens."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

#: How many of a code's most attended tokens are given out, as its evidence.
FOCUS_TOKENS = 8


class LabelAttention(nn.Module):
    def __init__(self, width: int, codes: int) -> None:
        super().__init__()
        self.key = nn.Linear(width, width, bias=False)
        self.query = nn.Linear(width, codes, bias=False)
        self.verdict = nn.Linear(width, codes)

    def forward(self, states: Tensor, text_mask: Tensor) -> tuple[Tensor, Tensor]:
        """From tokens x width to each code's logit, and its attention as codes x tokens."""
        scores = self.query(torch.tanh(self.key(states))).T
        attention = scores.masked_fill(text_mask == 0, -1e4).softmax(dim=1)
        return ((attention @ states) * self.verdict.weight).sum(dim=1) + self.verdict.bias, attention


class PlmIcd(nn.Module):
    def __init__(self, encoder: PreTrainedModel, codes: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = LabelAttention(encoder.config.hidden_size, codes)

    def encode(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        states: Tensor = self.encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        return states.flatten(0, 1)

    def forward(self, input_ids: Tensor, attention_mask: Tensor, text_mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The exported graph: each code's probability, and the weights and places of the tokens it attends to most."""
        logits, attention = self.head(self.encode(input_ids, attention_mask), text_mask.flatten())
        weights, places = attention.topk(FOCUS_TOKENS, dim=1)
        return logits.sigmoid(), weights, places
