"""A Hugging Face language model, opened by id or folder, and what it makes of a text."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor

from ..common import DownloadError, InputError

Kind = Literal["causal", "masked", "seq2seq"]
KINDS: tuple[Kind, ...] = ("causal", "masked", "seq2seq")

_EXAMPLES = {
    "causal": "openai-community/gpt2",
    "masked": "FacebookAI/roberta-base",
    "seq2seq": "google/flan-t5-small",
}
_TOKENS_A_BATCH = 1024
_MOST_TOKENS = 4096
_FEWEST_WORDS = 10


class Gap(NamedTuple):
    """A place in a text. A causal model does not see `after`, and a seq2seq model replies to the whole."""

    before: str
    after: str = ""


class Row(NamedTuple):
    """A text as the network takes it. The output at each of `places` predicts that one of `targets`."""

    ids: list[int]
    places: list[int]
    targets: list[int]


@dataclass(eq=False)
class LanguageModel:
    """Scores keep their gradients, so wrap calls in `torch.inference_mode()` unless you are tuning.

    >>> model = LanguageModel.open("distilbert/distilgpt2")  # doctest: +SKIP
    >>> model.log_probabilities([Gap("Oslo is in")] * 2, [" Norway", " Peru"]).argmax()  # doctest: +SKIP
    tensor(0)
    """

    name: str
    kind: Kind
    network: Any
    tokenizer: Any

    @classmethod
    def open(
        cls,
        name: "str | PathLike[str] | LanguageModel",
        *,
        device: str | None = None,
        kinds: Collection[Kind] = KINDS,
        **options: Any,
    ) -> "LanguageModel":
        """Only safetensors weights are read, and no code from the model's repository is run.

        Args:
            device: As torch names it. By default the GPU if there is one, or else the processor.
            kinds: Those that the caller can work with.
            options: For `from_pretrained`, such as `dtype` or `attn_implementation`.
        """
        if isinstance(name, LanguageModel):
            _require(name.name, name.kind, kinds)
            return name
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        source, place = _source(name), _device(device)
        try:
            config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
            kind = _require(source, _kind(source, config), kinds)
            loader = {
                "causal": transformers.AutoModelForCausalLM,
                "masked": transformers.AutoModelForMaskedLM,
                "seq2seq": transformers.AutoModelForSeq2SeqLM,
            }[kind]
            options = {"dtype": torch.float32} | options
            loaded: Any = loader.from_pretrained(
                source, use_safetensors=True, trust_remote_code=False, output_loading_info=True, **options
            )
            # A user's "[MASK]" or "<|endoftext|>" is text.
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                source, split_special_tokens=True, trust_remote_code=False
            )
        except InputError:
            raise
        except Exception as error:  # A model's files can fail in any of several libraries.
            cause = " ".join(str(error).split())[:300].rstrip(".")
            if isinstance(error, OSError) and not Path(source).exists():
                advice = "Check its id and your connection, or name a model's folder."
                raise DownloadError(f"{source} could not be fetched: {cause}. {advice}") from error
            raise InputError(f"{source} cannot be loaded: {cause}. Name another model.") from error
        network, loading = loaded
        _require_whole(source, loading["missing_keys"], tokenizer)
        return cls(source, kind, network.to(place).eval().requires_grad_(False), tokenizer)

    @property
    def device(self) -> torch.device:
        return self.network.device

    @property
    def most_tokens(self) -> int:
        stated = getattr(self.network.config, "max_position_embeddings", None) or _MOST_TOKENS
        return min(stated, self.tokenizer.model_max_length, _MOST_TOKENS)

    def rows(self, gaps: Sequence[Gap], fillers: Sequence[str]) -> list[Row]:
        """A filler brings its own leading space. A masked model has all its tokens hidden at once."""
        if not gaps:
            return []
        if self.kind == "seq2seq":
            prompts = self.tokenizer([gap.before + gap.after for gap in gaps])["input_ids"]
            replies = self.tokenizer([each.strip() for each in fillers], add_special_tokens=False)
            return [
                self._fitting(Row(ids, list(range(len(reply))), reply))
                for ids, reply in zip(prompts, replies["input_ids"], strict=True)
            ]
        masked = self.kind == "masked"
        texts = [gap.before + filler + gap.after * masked for gap, filler in zip(gaps, fillers, strict=True)]
        encoded = self.tokenizer(texts, return_offsets_mapping=True, add_special_tokens=masked)
        rows = []
        for gap, filler, ids, spans in zip(
            gaps, fillers, encoded["input_ids"], encoded["offset_mapping"], strict=True
        ):
            start, end = len(gap.before), len(gap.before) + len(filler)
            places = [n for n, (first, last) in enumerate(spans) if first < end and last > start]
            targets = [ids[place] for place in places]
            if masked:
                ids = [self.tokenizer.mask_token_id if n in places else each for n, each in enumerate(ids)]
            else:
                # With the opening token in front, each place holds the token before its target.
                ids = [self.opening_token, *ids[: places[-1] if places else 0]]
            rows.append(self._fitting(Row(ids, places, targets)))
        return rows

    @property
    def opening_token(self) -> int:
        """What a causal model reads before a text, so that its first word is scored too."""
        tokenizer = self.tokenizer
        return tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id

    def predictions(self, rows: Sequence[Row]) -> Tensor:
        """One batch: log probabilities over the vocabulary, for each place of each row in turn."""
        ids, mask = self.padded([row.ids for row in rows])
        inputs = {"input_ids": ids, "attention_mask": mask}
        if self.kind == "seq2seq":
            opening = self.network.config.decoder_start_token_id
            inputs["decoder_input_ids"] = self.padded([[opening, *row.targets[:-1]] for row in rows])[0]
        numbers = [number for number, row in enumerate(rows) for _ in row.places]
        places = [place for row in rows for place in row.places]
        called = []

        def narrow(layer: Any, given: tuple[Tensor, ...]) -> Tensor:
            called.append(layer)
            return given[0][numbers, places][None]

        # In a small model the vocabulary is a third of the work, so it is applied only where it is read.
        with self.network.get_output_embeddings().register_forward_pre_hook(narrow):
            cache = {} if self.kind == "masked" else {"use_cache": False}
            logits = self.network(**inputs, **cache).logits
        # MobileBERT multiplies by that layer's weights without calling it.
        return (logits[0] if called else logits[numbers, places]).float().log_softmax(-1)

    def padded(self, texts: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """Token ids padded on the right, and their attention mask."""
        longest, padding = max(map(len, texts)), self.tokenizer.pad_token_id or 0
        ids = torch.tensor([[*each, *[padding] * (longest - len(each))] for each in texts])
        mask = torch.arange(longest) < torch.tensor([len(each) for each in texts])[:, None]
        return ids.to(self.device), mask.long().to(self.device)

    def batches(self, rows: Sequence[Row]) -> list[list[int]]:
        """The rows' numbers, in batches of like length."""
        batches: list[list[int]] = []
        for number in sorted(range(len(rows)), key=lambda number: len(rows[number].ids)):
            if not batches or (len(batches[-1]) + 1) * len(rows[number].ids) > _TOKENS_A_BATCH:
                batches.append([])
            batches[-1].append(number)
        return batches

    def scores(self, rows: Sequence[Row], on_done: Callable[[int], None] | None = None) -> Tensor:
        """The log probability of each row's targets. Rows that differ only in those share one pass.

        Args:
            on_done: Is told how many rows are finished.
        """
        alike: dict[tuple[tuple[int, ...], ...], list[int]] = {}
        for number, row in enumerate(rows):
            reply = row.targets[:-1] if self.kind == "seq2seq" else ()
            alike.setdefault((tuple(row.ids), tuple(row.places), tuple(reply)), []).append(number)
        groups, done = list(alike.values()), 0
        totals = torch.zeros(len(rows), device=self.device)
        for batch in self.batches([rows[group[0]] for group in groups]):
            predicted = self.predictions([rows[groups[each][0]] for each in batch])
            owners, lines, targets, first = [], [], [], 0
            for group in (groups[each] for each in batch):
                count = len(rows[group[0]].places)
                for number in group:
                    owners += [number] * count
                    lines += range(first, first + count)
                    targets += rows[number].targets
                first, done = first + count, done + len(group)
            index = torch.tensor(owners, dtype=torch.long, device=self.device)
            totals = totals.index_add(0, index, predicted[lines, targets])
            if on_done:
                on_done(done)
        return totals

    def log_probabilities(
        self, gaps: Sequence[Gap], fillers: Sequence[str], on_done: Callable[[int], None] | None = None
    ) -> Tensor:
        """Of each filler in its gap."""
        return self.scores(self.rows(gaps, fillers), on_done)

    def perplexities(self, texts: Sequence[str], on_done: Callable[[int], None] | None = None) -> list[float]:
        """Of each text, per token and from its first. For causal models."""
        _require(self.name, self.kind, ["causal"])
        rows = self.rows([Gap("")] * len(texts), texts)
        with torch.inference_mode():
            totals = self.scores(rows, on_done).tolist()
        return [math.exp(-total / max(len(row.targets), 1)) for total, row in zip(totals, rows, strict=True)]

    def _fitting(self, row: Row) -> Row:
        if len(row.ids) > self.most_tokens:
            raise InputError(
                f"A text has {len(row.ids):,} tokens, and {self.name} reads at most {self.most_tokens:,}. "
                "Shorten it."
            )
        return row


def _source(name: str | PathLike[str]) -> str:
    folder = Path(name).expanduser()
    if (folder / "config.json").is_file():
        return str(folder)
    if folder.exists() or not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", str(name)):
        raise InputError(
            f"There is no model at {str(name)!r}. Give a Hugging Face id, or a folder with a config.json."
        )
    return str(name)


def _device(name: str | None) -> torch.device:
    try:
        device = torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))
        torch.zeros(1, device=device).item()
    except Exception as error:  # Each backend has its own way to be missing.
        cause = str(error).splitlines()[0][:200].rstrip(".")
        raise InputError(f"The device {name!r} cannot be used: {cause}. Try --device cpu.") from error
    return device


def _kind(name: str, config: Any) -> Kind:
    """By the architecture that was trained: under another, the head that predicts words would be random."""
    from transformers.models.auto import modeling_auto as auto

    known: dict[Kind, Any] = {
        "seq2seq": auto.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING_NAMES,
        "masked": auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES,
        "causal": auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES,
    }
    architectures = config.architectures or []
    for kind, classes in known.items():
        if classes.get(config.model_type) in architectures:
            return kind
    raise InputError(
        f"The architecture of {name}, {', '.join(architectures) or config.model_type}, is not supported: it "
        f"does not predict words. Name a language model, such as {_EXAMPLES['causal']}."
    )


def _require_whole(name: str, missing: Collection[str], tokenizer: Any) -> None:
    """For what is missing, transformers puts random weights or an empty vocabulary."""
    if missing:
        raise InputError(
            f"{name} lacks {len(missing):,} of the weights that its config.json describes, such as "
            f"{min(missing)}. Save or download it again."
        )
    if len(tokenizer) - len(tokenizer.all_special_ids) < _FEWEST_WORDS:
        raise InputError(f"{name} has no tokenizer. Save one there with `tokenizer.save_pretrained`.")


def _require(name: str, kind: Kind, kinds: Collection[Kind]) -> Kind:
    if kind not in kinds:
        raise InputError(
            f"The architecture of {name} is not supported here: it is a {kind} model, and this needs a "
            f"{' or '.join(kinds)} one, such as {_EXAMPLES[next(iter(kinds))]}."
        )
    return kind
