"""For the tests: `python -m training.plm_icd.tiny_encoder NOTES FOLDER` makes a random RoBERTa, with no download."""

import sys
from pathlib import Path

import torch
from tokenizers import ByteLevelBPETokenizer, Tokenizer
from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

from .notes import read_notes

MARKS = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>"}


def main(notes: Path, folder: Path) -> None:
    vocabulary = ByteLevelBPETokenizer()
    texts = [note.text for note in read_notes([notes])]
    vocabulary.train_from_iterator(texts, vocab_size=700, special_tokens=list(MARKS.values()), show_progress=False)
    PreTrainedTokenizerFast(tokenizer_object=Tokenizer.from_str(vocabulary.to_str()), **MARKS).save_pretrained(folder)
    torch.manual_seed(0)
    size = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 1}
    RobertaModel(RobertaConfig.from_dict({"vocab_size": 700, **size})).save_pretrained(folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
