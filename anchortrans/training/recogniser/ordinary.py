"""The English words that running text mostly writes in lower case, by the order of a language model's vocabulary."""

import json
from pathlib import Path

from huggingface_hub import hf_hub_download

from anchortrans.documents.recognition.words import ORDINARY_WORDS
from anchortrans.files import write_text

MODEL = "FacebookAI/roberta-base"  # whose tokens are numbered by their frequency, and have Ġ for a space


def write_words() -> None:
    ranks: dict[str, int] = json.loads(Path(hf_hub_download(MODEL, "vocab.json")).read_bytes())
    words = {token[1:]: rank for token, rank in ranks.items() if token[0] == "Ġ" and token[1:].isascii()}
    lower = (word for word in words if word.isalpha() and word.islower() and len(word) > 1)
    ordinary = sorted(word for word in lower if words[word] < words.get(word.capitalize(), len(ranks)))
    write_text(
        ORDINARY_WORDS,
        json.dumps({"credit": f"From the vocabulary of {MODEL} (MIT).", "en": " ".join(ordinary)}) + "\n",
    )
