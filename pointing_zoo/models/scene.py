"""The backbone's scene stream: picture, limb fields, saliency and words, to a box and a summary."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, layer_norm, max_pool2d, normalize

from pointing_zoo.features import fields
from pointing_zoo.features.landmarks import Landmarks, lift
from pointing_zoo.models.boxes import ANCHORS, from_slots, overlap
from pointing_zoo.models.config import SceneConfig
from pointing_zoo.models.saliency import FullSaliency, NarrowSaliency, convolution
from pointing_zoo.models.subqueries import SubqueryFusion

SUMMARY, SALIENCY, KIND = 32, 8, 32  # channels
VOTERS = 36  # slots
EITHER = -1  # as a side


class Views(NamedTuple):
    """Pictures, each with one body in it and what was said around it."""

    fine: Tensor  # [n, row, column, channel]: the image encoder's maps
    coarse: Tensor
    picture: Tensor  # uint8 [n, row, column, 3]; only the full saliency network gets more than a pixel
    words: Tensor  # [n, token, width]: the text encoder's
    tokens: Tensor  # [n]: how many are not padding
    landmarks: Tensor  # [n, LANDMARK_SIZE]; zeros for no gesture
    side: Tensor  # [n]: the arm that points, or EITHER

    def only(self, words: Tensor | bool = True, gesture: Tensor | bool = True) -> "Views":
        """Without the cues that are false, in all views or in each."""
        return self._replace(
            tokens=self.tokens * words, landmarks=(self.landmarks.T * gesture).T.contiguous()
        )


class Grounding(NamedTuple):
    logits: Tensor  # [n, slot + 1]: the last says that the target is out of view
    offsets: Tensor  # [n, slot, 4], before the sigmoid of the first two
    objectness: Tensor  # [n, row, column]: logits that any object is centred there
    saliency: Tensor  # [n, cell]: logits
    kinds: Tensor  # [n, cell, KIND]: what sort of thing is there
    named: Tensor  # [n, KIND]: what sort the words ask for
    attention: Tensor  # [n, round, token]
    features: Tensor  # [n, channel, row, column]

    def offsets_at(self, slots: Tensor) -> Tensor:
        """`[n, k, 4]` for `[n, k]` slots."""
        raw = self.offsets.gather(1, slots[..., None].expand(-1, -1, 4))
        return torch.cat([raw[..., :2].sigmoid(), raw[..., 2:].clamp(-4, 4)], -1)

    def best(self) -> tuple[Tensor, Tensor]:
        """The best box `[n, 4]`, and the probability that the target is in view at all."""
        logits, slots = self.logits[:, :-1].topk(VOTERS)
        boxes = from_slots(slots, self.offsets_at(slots), self.features.shape[-1])
        # One object's chance is spread over anchors and cells, so each box gets the votes of those on it.
        votes = overlap(boxes[:, :, None], boxes[:, None]).sqrt() @ logits.softmax(1)[..., None]
        return boxes[torch.arange(len(boxes)), votes[..., 0].argmax(1)], 1 - self.logits.softmax(1)[:, -1]


def _block(inputs: int, outputs: int, size: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, size, padding="same", bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU())


class SceneStream(nn.Module):
    def __init__(self, config: SceneConfig) -> None:
        super().__init__()
        width, (fine, coarse), half = config.width, config.image_channels, config.width // 2
        self.fine, self.coarse = nn.Conv2d(fine, width, 1), nn.Conv2d(coarse, width, 1)
        self.seen = nn.Sequential(nn.BatchNorm2d(width), nn.ReLU())
        self.pose = nn.Conv2d(fields.LIMB_FIELDS + fields.AIM_FIELDS, width // 4, 1)
        self.facts = nn.Linear(fields.AIM_FACTS, width // 4)
        self.words = nn.Sequential(nn.Linear(config.text_width, width), nn.ReLU(), nn.Linear(width, width))
        self.fusion = SubqueryFusion(width, config.groups)
        self.kinds = nn.Sequential(convolution(width, half), nn.Conv2d(half, KIND, 1))
        self.named, self.match = nn.Linear(width, KIND), nn.Conv2d(1, width // 4, 1)
        self.saliency = FullSaliency() if config.saliency == "vgg16" else NarrowSaliency(width + width // 4)
        self.salient = convolution(1, SALIENCY)
        self.head = _block(width + width // 4 + SALIENCY, half)
        self.slots = nn.Conv2d(half, 5 * len(ANCHORS) + 1, 1)
        nn.init.constant_(self.slots.get_parameter("bias")[:1], -4.0)  # nearly no cell holds an object
        self.outside = nn.Sequential(nn.Linear(half + fields.AIM_FACTS, half), nn.ReLU(), nn.Linear(half, 1))
        self.compress = nn.Sequential(
            nn.Conv2d(half, SUMMARY, 3, 2, 1),
            nn.ReLU(),
            nn.Conv2d(SUMMARY, SUMMARY, 3, 2, 1),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
            nn.Tanh(),
        )

    def forward(self, views: Views) -> Grounding:
        fine, coarse, picture = (each.float().permute(0, 3, 1, 2) for each in views[:3])
        seen = self.seen(self.fine(fine) + interpolate(self.coarse(coarse), fine.shape[-2:], mode="bilinear"))
        drawn, facts = _drawn(views, fine.shape[-1])
        spoken = torch.arange(views.words.shape[1], device=fine.device) < views.tokens[:, None]
        words = self.words(layer_norm(views.words.float(), views.words.shape[-1:]))
        fused, attention = self.fusion(seen, layer_norm(words, words.shape[-1:]), spoken)
        # Modulation alone is slow to learn which word goes with which look, so they are also compared.
        kinds, named = self.kinds(seen).flatten(2).mT, self.named((words.relu() * spoken[..., None]).amax(1))
        match = (normalize(kinds, dim=-1) @ named[..., None]).view_as(seen[:, :1]) / 4
        cues = self.pose(drawn) + self.facts(facts)[..., None, None] + self.match(match)
        joined = torch.cat([fused, cues.relu()], 1)
        saliency = self.saliency(joined, picture / 127.5 - 1)
        relative = (saliency - saliency.amax((2, 3), True)).exp()
        features = self.head(torch.cat([joined, self.salient(relative)], 1))
        outputs = self.slots(features).permute(0, 2, 3, 1)
        slots = outputs[..., 1:].reshape(len(fine), -1, 5)
        outside = self.outside(torch.cat([max_pool2d(features, fine.shape[-1]).flatten(1), facts], 1))
        logits = torch.cat([slots[..., 4], outside], 1)
        return Grounding(
            logits, slots[..., :4], outputs[..., 0], saliency.flatten(1), kinds, named, attention, features
        )

    def summary(self, views: Views) -> Tensor:
        """`[n, SUMMARY]`, for the temporal head. Timing does not pull on the layers that make the box."""
        with torch.no_grad():
            features = self(views).features
        return self.compress(features)


def _drawn(views: Views, grid: int) -> tuple[Tensor, Tensor]:
    seen = Landmarks(views.landmarks.clone())
    present = seen.presence > 0
    seen.size.clamp_(min=1)
    side = torch.where(views.side == EITHER, lift(seen).argmax(-1), views.side)
    aims, facts = fields.aim_fields(seen, side, grid)
    drawn = torch.cat([fields.limb_fields(seen, grid), aims], -1) * present[:, None, None, None]
    return drawn.permute(0, 3, 1, 2), facts * present[:, None]
