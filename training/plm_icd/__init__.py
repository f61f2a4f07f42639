"""Trains a PLM-ICD classifier on a site's coded notes, and exports it for Leadterm's `classifier` engine."""

import os

# The Hugging Face libraries read this when they are imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


class UserError(Exception):
    """A fault that the user can fix. Its message names the cause and the next step, and never holds note text."""
