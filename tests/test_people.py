import cv2
import numpy as np
import pytest
import torch

from pointing_zoo.features.landmarks import LANDMARK_SIZE, MEMORY_STEPS, Landmarks
from pointing_zoo.inference.tracks import Tracks
from pointing_zoo.media.live import replay
from pointing_zoo.media.video import Video
from pointing_zoo.training.loss import pointing_loss
from tests.test_predict import assert_the_point, rewritten


def beside(pointer, bystander, scale):
    bystander = cv2.resize(bystander, None, fx=scale, fy=scale)
    height = max(len(pointer), len(bystander))
    return np.hstack(
        [np.pad(each, ((0, height - len(each)), (0, 0), (0, 0))) for each in (bystander, pointer)]
    )


@pytest.mark.parametrize(("scale", "absent"), [(1.5, 0), (0.75, 0), (1.0, 3)])
def test_a_bystander_does_not_hide_the_one_who_points(tmp_path, detector, demo_pictures, scale, absent):
    idle = np.fliplr(demo_pictures[0])
    pictures = [beside(each * (step >= absent), idle, scale) for step, each in enumerate(demo_pictures[:25])]
    result = detector.predict(rewritten(tmp_path / "pair.mp4", pictures))
    assert_the_point(result.events)
    bodies = result.tracks.at(result.events[0].peak_step)
    assert len(bodies) == 2
    assert max(bodies, key=lambda track: bodies[track].body_pixels[0, 0]) == result.events[0].track


def test_a_large_bystander_does_not_hide_a_small_pointer_in_a_photograph(tmp_path, detector, demo_pictures):
    cv2.imwrite(path := tmp_path / "pair.png", beside(demo_pictures[14], demo_pictures[0], 2.5)[..., ::-1])
    result = detector.predict(path)
    assert len(result.tracks) == 2
    assert [event.ray.origin[0] > 2.5 * demo_pictures[0].shape[1] for event in result.events] == [True]


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_the_stream_names_the_same_pointer_as_predict(tmp_path, detector, demo_pictures, threads):
    pictures = [beside(each, np.fliplr(demo_pictures[0]), 1.5) for each in demo_pictures[:25]]
    result = detector.predict(path := rewritten(tmp_path / "pair.mp4", pictures), threads=5 - threads)
    with detector.stream(threads=threads, drop=False) as stream:
        events = [event for arrival in replay(Video(path)) for event in stream.push(arrival)] + stream.close()
    [wanted], [_, end] = result.events, events
    assert (end.start, end.end, end.track) == (wanted.start, wanted.end, wanted.track)
    assert np.array_equal(end.landmarks.flat, result.tracks.body(wanted.track, wanted.peak_step).flat)


def test_a_cut_starts_a_new_track_and_a_pan_does_not(tmp_path, detector, demo_pictures):
    first, second = demo_pictures[:14], demo_pictures[14:25]
    elsewhere = [np.roll(np.fliplr(each), 60, 0) // 2 for each in second]
    cut = detector.predict(rewritten(tmp_path / "cut.mp4", first + elsewhere))
    assert [(event.track, event.start < 2.8) for event in cut.events] == [(0, True), (1, False)]
    panned = detector.predict(
        rewritten(tmp_path / "pan.mp4", first + [np.roll(each, 25, 1) for each in second])
    )
    assert [track.steps for track in panned.tracks] == [range(25)]


def test_a_slot_holds_a_new_track_only_after_it_has_rested():
    landmarks = np.zeros((30, 1, LANDMARK_SIZE), np.float32)
    Landmarks(landmarks).presence[[0, MEMORY_STEPS + 1, 2 * MEMORY_STEPS + 3]] = 1
    assert [track.steps for track in Tracks(landmarks)] == [range(7), range(13, 14)]


def test_a_labelled_point_teaches_nothing_to_the_bystander():
    logits = torch.full((1, 2, 2, 8), -2.0)
    logits[0, 1, 0, 2:6] = torch.tensor([3.0, -4.0, -30.0, 3.0])  # the one who points dips, and is lost once
    logits.requires_grad_()
    label = torch.tensor([[0, 0, 3, 3, 3, 3, 0, 0]])
    pointing_loss(logits, label, torch.ones(1, 8, dtype=bool)).backward()
    assert not logits.grad[0, 0, :, 2:6].any() and (logits.grad[0, 1, :, 2:6].sum(0) < 0).all()
