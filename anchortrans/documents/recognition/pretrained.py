"""The pretrained recognisers of the extra `[ner]`. Nothing is downloaded unless `fetch` says so."""

import logging
import re
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from anchortrans.documents.recognition.spans import Span
from anchortrans.documents.recognition.tags import type_of
from anchortrans.errors import InputError, MissingExtraError
from anchortrans.progress import watched

log = logging.getLogger(__name__)

ENGLISH_MODEL = "dslim/bert-base-NER"

_STANZA_BATCH = 200  # sentences
_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|\w+(?:['’](?!s\b)\w+)*|['’]s\b|\S")
_BATCH = 16
_MOST_WORDS = 150  # at once, so that their pieces fit the model's window


class StanzaNames:
    def __init__(self, code: str, fetch: bool = False) -> None:
        if find_spec("stanza") is None:
            raise MissingExtraError.of("ner", "The stanza recogniser")
        import stanza

        method = stanza.DownloadMethod.REUSE_RESOURCES if fetch else None
        try:
            self._pipeline = stanza.Pipeline(
                code, processors="tokenize,ner", download_method=method, logging_level="ERROR"
            )
        except Exception as error:  # it has no common class for a missing language, model or resource list
            raise _unavailable(f"stanza's model for {code}", error, fetch) from error
        if "ner" not in self._pipeline.processors:
            raise InputError(f"stanza has no name recogniser for {code}. Use --recogniser light.")

    def spans(self, sentences: Sequence[str]) -> list[list[Span]]:
        starts = watched("Tagging", range(0, len(sentences), _STANZA_BATCH))
        documents = (one for at in starts for one in self._pipeline.bulk_process([*sentences[at : at + _STANZA_BATCH]]))
        return [
            [Span(name.start_char, name.end_char, kind) for name in document.ents if (kind := type_of(name.type))]
            for document in documents
        ]


class TransformerNames:
    """A token classifier with IOB labels, from a model hub or a folder."""

    def __init__(self, model: str = ENGLISH_MODEL, fetch: bool = False) -> None:
        if find_spec("transformers") is None or find_spec("torch") is None:
            raise MissingExtraError.of("ner", f"The recogniser {model}")
        place = model if fetch else _stored(model)
        import transformers

        transformers.logging.set_verbosity_error()
        if not fetch:
            transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(place, local_files_only=not fetch)
            self._model = transformers.AutoModelForTokenClassification.from_pretrained(
                place, local_files_only=not fetch, use_safetensors=True
            )
        except (OSError, ValueError) as error:
            raise _unavailable(f"The model {model}", error, fetch) from error

    def spans(self, sentences: Sequence[str]) -> list[list[Span]]:
        words = [list(_WORD.finditer(sentence)) for sentence in sentences]
        windows = [(row, at) for row, found in enumerate(words) for at in range(0, len(found), _MOST_WORDS)]
        windows.sort(key=lambda window: len(sentences[window[0]]))  # less padding
        labels = [["O"] * len(found) for found in words]
        for first in watched("Tagging", range(0, len(windows), _BATCH)):
            batch = windows[first : first + _BATCH]
            texts = [[word[0].replace("’", "'") for word in words[row][at : at + _MOST_WORDS]] for row, at in batch]
            for (row, at), found in zip(batch, self._labels(texts), strict=True):
                labels[row][at : at + len(found)] = found
        return [list(joined(found, tags)) for found, tags in zip(words, labels, strict=True)]

    def _labels(self, batch: list[list[str]]) -> Iterator[list[str]]:
        """A word has the label of its first piece, which is the one that such models are trained on."""
        import torch

        encoded: Any = self._tokenizer(
            batch, is_split_into_words=True, padding=True, truncation=True, max_length=512, return_tensors="pt"
        )
        with torch.inference_mode():
            best = self._model(**encoded).logits.argmax(-1).tolist()
        for row, words in enumerate(batch):
            first = dict(reversed(list(zip(encoded.word_ids(row), best[row], strict=True))))
            yield [self._model.config.id2label[first[at]] if at in first else "O" for at in range(len(words))]


def joined(words: Sequence[re.Match[str]], labels: Sequence[str]) -> Iterator[Span]:
    groups: list[tuple[str, list[re.Match[str]]]] = []
    for word, label, following in zip(words, labels, [*labels[1:], "O"], strict=False):
        label = following if word[0] == "-" and following[0] == "I" else label  # models learn from whole compounds
        kind = label.rpartition("-")[2]
        if groups and groups[-1][0] == kind and (label[0] != "B" or groups[-1][1][-1].end() == word.start()):
            groups[-1][1].append(word)
        else:
            groups.append((kind, [word]))
    for kind, members in groups:
        lettered = [word for word in members if word[0][0].isalnum()]
        if type_of(kind) and lettered:
            yield Span(lettered[0].start(), lettered[-1].end(), type_of(kind))


def _stored(model: str) -> str:
    """The model's folder. Given a name, the hub's client calls home even where it may read only local files."""
    from huggingface_hub import try_to_load_from_cache

    if Path(model).is_dir():
        return model
    try:
        if isinstance(config := try_to_load_from_cache(model, "config.json"), str):
            return str(Path(config).parent)
        raise FileNotFoundError(model)
    except (OSError, ValueError) as error:
        raise _unavailable(f"The model {model}", error, fetch=False) from error


def _unavailable(what: str, error: Exception, fetch: bool) -> InputError:
    log.debug("%s: %s", what, error)
    if fetch:
        return InputError(f"{what} could not be fetched ({str(error).partition(chr(10))[0]}). Use --recogniser light.")
    return InputError(f"{what} is not on this machine. Add --fetch-model to download it once.")
