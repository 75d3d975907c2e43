"""The shipped planner. For each action it points at a word, and then at an object or a place.

policies/learned/planner-input.ts makes its inputs.
"""

from typing import NamedTuple

import torch
from layers import mlp
from torch import Tensor, nn
from torch.nn.functional import dropout, layer_norm

WIDTH = 128
HEADS = 4
BITS = 10
COUNTS, COUNT_VALUES = 5, 10
MAX_WORDS = 256
BLANK, UNKNOWN, FIRST_WORD = range(3)
# Word vectors are stored as bytes, in units of this.
VECTOR_UNIT = 1 / 24
ABSENT = -1e4
# Training hides a common word's learned vector this often, so that the encoder's will do for a rare word.
LEARNED_DROPOUT = 0.3


class Inputs(NamedTuple):
    """The axes after the batch's are W for words, S for slots and A for actions."""

    words: Tensor  # [W]
    kinds: Tensor  # [S, kinds], as probabilities
    colors: Tensor  # [S, colours]
    supports: Tensor  # [S]
    features: Tensor  # [S, features]
    summary: Tensor  # [A, 10]
    word_bits: Tensor  # [A, W]
    slot_bits: Tensor  # [A, S]


def normal(values: Tensor) -> Tensor:
    return layer_norm(values, [WIDTH])


def pick(rows: Tensor, indices: Tensor) -> Tensor:
    return rows.gather(1, indices[..., None].expand(-1, -1, WIDTH))


def unpack(numbers: Tensor) -> Tensor:
    return (numbers[..., None] // 2 ** torch.arange(BITS) % 2).float()


def heads(values: Tensor) -> Tensor:
    return values.reshape(values.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)


class Block(nn.Module):
    """Attention to a memory, then an MLP. `facts` about each pair steer it, and are read through it."""

    def __init__(self, facts: int = 0) -> None:
        super().__init__()
        self.query, self.key, self.value, self.out = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.mlp = mlp(WIDTH, 2 * WIDTH, WIDTH)
        if facts:
            self.steer, self.read = nn.Linear(WIDTH, HEADS * facts), nn.Linear(HEADS * facts, WIDTH)

    def forward(self, state: Tensor, memory: Tensor, absent: Tensor, facts: Tensor | None = None) -> Tensor:
        own = normal(state)
        logits = heads(self.query(own)) @ heads(self.key(memory)).transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        if facts is not None:
            steering = self.steer(own).reshape(own.shape[0], -1, HEADS, facts.shape[3])
            logits = logits + (steering @ facts.transpose(2, 3)).transpose(1, 2)
        weights = (logits + absent[:, None, None]).softmax(3)
        state = state + self.out((weights @ heads(self.value(memory))).transpose(1, 2).flatten(2))
        if facts is not None:
            state = state + self.read((weights.transpose(1, 2) @ facts).flatten(2))
        result: Tensor = state + self.mlp(normal(state))
        return result


class Pointer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.steer = nn.Linear(WIDTH, BITS)

    def forward(self, state: Tensor, memory: Tensor, facts: Tensor) -> Tensor:
        fit = self.query(state) @ self.key(memory).transpose(1, 2) * WIDTH**-0.5
        logits: Tensor = fit + (facts @ self.steer(state)[..., None])[..., 0]
        return logits


class Planner(nn.Module):
    vectors: Tensor

    def __init__(
        self, vectors: Tensor, common: int, kinds: int, colors: int, features: int, verbs: int
    ) -> None:
        super().__init__()
        table = torch.cat([torch.zeros(FIRST_WORD, vectors.shape[1]), vectors])
        self.register_buffer("vectors", (table / VECTOR_UNIT).round().clamp(-127, 127).to(torch.int8))
        self.meaning = nn.Linear(vectors.shape[1], WIDTH)
        # The last row is for all other words.
        self.learned = nn.Embedding(FIRST_WORD + common + 1, WIDTH)
        self.place_of_word = nn.Embedding(MAX_WORDS, WIDTH)
        for embedding in (self.learned, self.place_of_word):
            nn.init.normal_(embedding.weight, std=0.1)
        self.reader = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.classes, self.layout = nn.Linear(kinds + colors, WIDTH), nn.Linear(features, WIDTH)
        self.below = nn.Linear(WIDTH, WIDTH)
        self.encoder = nn.ModuleList(Block() for _ in range(2))
        self.last_verb, self.counts = nn.Embedding(verbs, WIDTH), nn.Embedding(COUNTS * COUNT_VALUES, WIDTH)
        nn.init.normal_(self.counts.weight, std=0.2)
        self.recent = nn.Linear(4 * WIDTH, WIDTH)
        self.seek, self.bind = (nn.ModuleList(Block(2 * BITS) for _ in range(2)) for _ in range(2))
        self.to_word, self.to_slot = Pointer(), Pointer()
        self.from_word = nn.Linear(WIDTH, WIDTH)
        self.sizes = [verbs, kinds, colors, kinds + colors]
        self.head = nn.Linear(WIDTH, sum(self.sizes))

    def encode(self, inputs: Inputs, absent: Tensor) -> tuple[Tensor, Tensor]:
        words = inputs.words
        vectors = self.vectors[words].float() * VECTOR_UNIT
        learned = words.clamp(max=self.learned.num_embeddings - 1)
        if self.training:
            is_hidden = (torch.rand(words.shape) < LEARNED_DROPOUT) & (words >= FIRST_WORD)
            learned = learned.masked_fill(is_hidden, self.learned.num_embeddings - 1)
            vectors = dropout(vectors, 0.1)
        text = self.meaning(vectors) + self.learned(learned)
        text = 0.5 * text + 2 * self.reader(text)[0] + self.place_of_word(torch.arange(words.shape[1]))
        slots = 4 * self.classes(torch.cat([inputs.kinds, inputs.colors], 2)) + self.layout(inputs.features)
        state = torch.cat([text, slots + self.below(pick(slots, inputs.supports))], 1)
        for block in self.encoder:
            state = block(state, normal(state), absent)
        state = normal(state)
        return state[:, : words.shape[1]], state[:, words.shape[1] :]

    def forward(self, inputs: Inputs, absent: Tensor, chosen: Tensor | None = None) -> list[Tensor]:
        """Logits of each action's word, slot, verb, kind and colour. Training gives the `chosen` words.

        `absent` is ABSENT for the words, and then the slots, that only pad a batch.
        """
        words, slots = self.encode(inputs, absent)
        word_facts, slot_facts = unpack(inputs.word_bits), unpack(inputs.slot_bits)
        facts = torch.cat(
            [nn.functional.pad(word_facts, [0, BITS]), nn.functional.pad(slot_facts, [BITS, 0])], 2
        )
        memory, summary = torch.cat([words, slots], 1), inputs.summary
        recent = [pick(rows, summary[..., 1 + i]) for i, rows in enumerate([slots, words, slots, words])]
        counts = self.counts(summary[..., -COUNTS:] + COUNT_VALUES * torch.arange(COUNTS)).sum(2)
        state = self.last_verb(summary[..., 0]) + counts + self.recent(torch.cat(recent, 2))
        for block in self.seek:
            state = block(state, memory, absent, facts)
        word = self.to_word(normal(state), words, word_facts) + absent[:, None, : words.shape[1]]
        state = state + self.from_word(pick(words, word.argmax(2) if chosen is None else chosen))
        for block in self.bind:
            state = block(state, memory, absent, facts)
        state = normal(state)
        verb, kind, color, wanted = self.head(state).split(self.sizes, 2)
        slot = self.to_slot(state, slots, slot_facts) + absent[:, None, words.shape[1] :]
        slot = slot + wanted @ torch.cat([inputs.kinds, inputs.colors], 2).transpose(1, 2)
        return [word, slot, verb, kind, color]


class Exported(nn.Module):
    """The next action of one plan. Every input but `words` is float, and none has an axis for the batch."""

    OUTPUTS = ("word", "slot", "verb", "kind", "color")

    def __init__(self, network: Planner) -> None:
        super().__init__()
        self.network = network

    def forward(self, *values: Tensor) -> tuple[Tensor, ...]:
        words, kinds, colors, supports, features, *progress = (value[None] for value in values)
        inputs = Inputs(
            words, kinds, colors, supports.long(), features, *(each.long()[None] for each in progress)
        )
        absent = torch.zeros_like(torch.cat([words.float(), supports], 1))
        return tuple(logits[0, 0] for logits in self.network(inputs, absent))
