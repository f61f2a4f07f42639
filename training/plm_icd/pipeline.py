"""From split notes to a model folder."""

import json
import logging
from argparse import Namespace
from collections import Counter
from datetime import date
from pathlib import Path

import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerFast

from . import UserError
from .chunks import Chunker
from .cues import aim_at_cues
from .export import export
from .model import PlmIcd
from .notes import Note, Split
from .scoring import Gold
from .training import Examples, Recipe, fit

log = logging.getLogger(__package__)

#: ONNX keeps larger weights in a file of their own, which Leadterm does not read.
MAX_WEIGHT_BYTES = 1536 * 2**20


def _load_encoder(name: str, layers: int | None) -> tuple[PreTrainedModel, PreTrainedTokenizerFast]:
    try:
        config = AutoConfig.from_pretrained(name)
        config.num_hidden_layers = min(config.num_hidden_layers, layers or config.num_hidden_layers)
        encoder = AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as fault:
        raise UserError(f"The encoder {name} cannot be loaded. Give a Hugging Face name or folder. {fault}") from None
    if not isinstance(tokenizer, PreTrainedTokenizerFast):
        raise UserError(f"The tokenizer of {name} cannot be saved as tokenizer.json. Use a BERT or a RoBERTa.")
    return encoder, tokenizer


def run(split: Split, options: Namespace) -> dict[str, object]:
    """Trains and exports, and returns what the folder says of itself."""
    uses = Counter(code for note in split.train for code in sorted(note.codes))
    labels = [code for code, count in uses.most_common() if count >= options.min_uses]
    if not labels:
        raise UserError(f"No code is used {options.min_uses} times. Give more notes, or lower --min-uses.")

    torch.manual_seed(options.seed)
    encoder, tokenizer = _load_encoder(options.encoder, options.layers)
    encoder.requires_grad_(not options.freeze_encoder)
    chunker = Chunker(tokenizer, options.chunk_tokens, options.window_chunks)
    model = PlmIcd(encoder, len(labels))
    if sum(weights.nbytes for weights in model.state_dict().values()) > MAX_WEIGHT_BYTES:
        raise UserError("The model would pass 1.5 GiB. Use a smaller encoder, or fewer --layers.")
    model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")

    def examples(notes: list[Note]) -> Examples:
        windows = [chunker.windows(note.text) or [chunker.window([[chunker.pad_id]])] for note in notes]
        return Examples(model, windows, Gold(notes, labels))

    train, validation, test = map(examples, (split.train, split.validation, split.test))
    log.info("%d notes and %d codes, on %s", len(train.notes), len(labels), encoder.device)
    if long_notes := sum(len(windows) > 1 for windows in train.notes):
        log.warning("%d notes are longer than a window, and teach only their start. See --window-chunks.", long_notes)
    aim_at_cues(model, [windows[0] for windows in train.notes], train.gold.right)
    recipe = Recipe(options.epochs, options.batch_notes, options.encoder_rate, options.head_rate)
    threshold = fit(model, train, validation, recipe)

    probabilities = test.probabilities()
    facts = {
        "encoder": Path(options.encoder).name,
        "trained": date.today().isoformat(),
        "trainingNotes": len(train.notes),
        "threshold": threshold,
        "heldOut": {
            "notes": len(test.notes),
            "microF1": test.gold.micro_f1(probabilities >= threshold),
            "commonestCodesF1": test.gold.commonest_codes_f1(),
        },
    }
    log.info("exporting to %s", options.out)
    export(options.out, model, chunker, labels, uses, facts)
    if options.test_probabilities:
        options.test_probabilities.write_text(json.dumps(probabilities.tolist()))
    return facts
