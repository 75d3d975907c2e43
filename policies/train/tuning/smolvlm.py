"""SmolVLM-256M-Instruct (Hugging Face, Apache-2.0). Its picture encoder is frozen, and cached."""

import hashlib
import io
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from transformers import AutoModelForImageTextToText, AutoTokenizer

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
END = "<end_of_utterance>"

# Texts, and the bytes of image files.
Message = list[str | bytes]


class SmolVlm:
    def __init__(self, cache: Path) -> None:
        cache.mkdir(exist_ok=True)
        self.cache = cache
        self.tokenizer: Any = AutoTokenizer.from_pretrained(MODEL)
        self.network: Any = AutoModelForImageTextToText.from_pretrained(MODEL, dtype=torch.float32)

    @torch.no_grad()
    def features(self, file: bytes) -> Tensor:
        """64 tokens, for a picture of 512 px. By default its processor would enlarge that to 17 tiles."""
        path = self.cache / hashlib.sha256(file).hexdigest()
        if not path.exists():
            pixels = torch.from_numpy(np.array(Image.open(io.BytesIO(file)).convert("RGB")))
            patches = self.network.model.vision_model(pixels.permute(2, 0, 1)[None] / 127.5 - 1)
            torch.save(self.network.model.connector(patches.last_hidden_state)[0], path)
        features: Tensor = torch.load(path)
        return features

    def tokens(self, text: str) -> Tensor:
        return torch.tensor(self.tokenizer.encode(text, add_special_tokens=False))

    def embedded(self, message: Message, answer: str) -> Tensor:
        """A user's message and the answer so far, in the model's chat format."""
        pictures = [self.features(part) for part in message if isinstance(part, bytes)]
        content = [
            {"type": "text", "text": part} if isinstance(part, str) else {"type": "image"} for part in message
        ]
        text = self.tokenizer.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True, tokenize=False
        )
        slots = "<image>" * len(pictures[0]) if pictures else ""
        framed = f"<fake_token_around_image><global-img>{slots}<fake_token_around_image>"
        tokens = self.tokens(f"{text.replace('<image>', framed)} {answer}")
        vectors: Tensor = self.network.get_input_embeddings()(tokens)
        if pictures:
            vectors[tokens == self.network.config.image_token_id] = torch.cat(pictures)
        return vectors

    def next_token_logits(self, sequences: list[Tensor], counts: list[int]) -> Tensor:
        """What follows each of the last `counts` positions of each sequence."""
        # Attention only looks back, so padding at the end needs no mask.
        padded = nn.utils.rnn.pad_sequence(sequences, batch_first=True)
        states = self.network.model.text_model(inputs_embeds=padded, use_cache=False).last_hidden_state
        spans = zip(states, map(len, sequences), counts, strict=True)
        logits: Tensor = self.network.lm_head(
            torch.cat([row[end - count : end] for row, end, count in spans])
        )
        return logits


def shown(message: Message, sight: str) -> Message:
    """What a model gets of a message, if its sight is "pictures" or "blind"."""
    return [part for part in message if isinstance(part, str) or sight == "pictures"]
