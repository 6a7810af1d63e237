"""Imitating what real cameras, rooms and the landmark models do to a clip.

Mirroring is not here: the gesture features give a mirrored clip the same values.
"""

import torch
from torch import Tensor

from pointing_zoo.data.batches import Batch
from pointing_zoo.features.landmarks import ELBOW, HIP, SHOULDER, Landmarks, pixels_per_metre
from pointing_zoo.models.scene import Views


def augment(batch: Batch) -> Batch:
    landmarks = batch.landmarks.clone()
    seen = Landmarks(landmarks)
    _copy_hidden_arm(seen)
    _tilt(seen)
    _jitter(seen)
    _lose_hands(seen)
    seen.presence *= ~_chance(0.01, *seen.presence.shape)
    return batch._replace(landmarks=landmarks, sound=_other_sound(batch.sound))


def drop_cues(views: Views) -> Views:
    """Now and then nothing is said, or no body is found, so that each cue is learnt on its own too."""
    count = len(views.side)
    return views.only(words=~_chance(0.1, count), gesture=~_chance(0.08, count))


def _chance(share: float, *shape: int) -> Tensor:
    return torch.rand(shape) < share


def _tilt(seen: Landmarks[Tensor]) -> None:
    """A camera that is rolled, a body of other proportions, and depth that is read too deep or flat."""
    clips = len(seen.flat)
    angle = 0.07 * torch.randn(clips)
    rotation = torch.stack([angle.cos(), angle.sin(), -angle.sin(), angle.cos()], -1).view(clips, 1, 1, 2, 2)
    warp = rotation + 0.04 * torch.randn(clips, 1, 1, 2, 2)
    centre = seen.size[..., None, :] / 2
    nowhere = torch.zeros(2)
    for points, origin in (
        (seen.body_pixels, centre),
        (seen.body_metres, nowhere),
        *((seen.hand_pixels[..., side, :, :], centre) for side in (0, 1)),
        *((seen.hand_metres[..., side, :, :], nowhere) for side in (0, 1)),
    ):
        flat = points[..., :2] - origin
        points[..., :2] = (flat.flatten(1, -2) @ warp[:, 0, 0]).view(flat.shape) + origin
    seen.body_metres[..., 2] *= torch.exp(0.2 * torch.randn(clips, 1, 1, 1))


def _jitter(seen: Landmarks[Tensor]) -> None:
    """Errors that last through a clip, as clothes cause, and errors of one step."""
    clips, steps, tracks, points, _ = seen.body_metres.shape
    error = 0.012 * torch.randn(clips, 1, tracks, points, 3)
    error = error + 0.012 * torch.rand(clips, 1, 1, 1, 1) * torch.randn(clips, steps, tracks, points, 3)
    seen.body_pixels += error[..., :2] * pixels_per_metre(seen)[..., None, None]
    seen.body_metres += error * torch.tensor([1, 1, 2.5])
    fingers = 0.006 * torch.rand(clips, 1, 1, 1, 1, 1) * torch.randn(seen.hand_metres.shape)
    seen.hand_pixels += fingers * pixels_per_metre(seen)[..., None, None, None]
    seen.hand_metres += fingers
    seen.visibility **= torch.exp(0.4 * torch.randn(clips, 1, tracks, points))


def _lose_hands(seen: Landmarks[Tensor]) -> None:
    clips, steps, tracks, _ = seen.hand_presence.shape
    lost = _chance(0.04, clips, 1, tracks, 2) | _chance(0.05, clips, steps, tracks, 2)
    seen.hand_presence *= ~lost
    seen.hand_presence **= torch.exp(0.4 * torch.randn(clips, 1, tracks, 1))


def _copy_hidden_arm(seen: Landmarks[Tensor]) -> None:
    """From the side, the pose model often lays the far arm on the near one."""
    shoulders = seen.body_metres[..., SHOULDER + 1, :] - seen.body_metres[..., SHOULDER, :]
    depth = shoulders[..., 2] / (shoulders.norm(dim=-1) + 1e-6)
    chosen = _chance(0.25, len(depth), 1, 1) & _chance(0.8, *depth.shape)
    for near, sideways in ((0, depth > 0.8), (1, depth < -0.8)):
        source, copy = slice(ELBOW + near, HIP, 2), slice(ELBOW + 1 - near, HIP, 2)
        steps = (chosen & sideways & (seen.visibility[..., ELBOW + 1 - near] < 0.5))[..., None]
        for points in (seen.body_pixels, seen.body_metres[..., :2]):
            points[..., copy, :] = torch.where(steps[..., None], points[..., source, :], points[..., copy, :])
        for hands in (
            seen.hand_pixels.flatten(-2),
            seen.hand_metres.flatten(-2),
            seen.hand_presence[..., None],
        ):
            hands[..., 1 - near, :] = torch.where(steps, hands[..., near, :], hands[..., 1 - near, :])


def _other_sound(sound: Tensor) -> Tensor:
    """Louder or softer; now and then muted, or another clip's, so that speech stays a hint."""
    clips = len(sound)
    source = torch.where(_chance(0.1, clips), torch.randperm(clips), torch.arange(clips))
    gain = torch.exp(0.6 * torch.randn(clips)) * ~_chance(0.1, clips)
    return sound[source].mul_(gain[:, None, None]).clamp_(-1, 1)
