import json
import signal
import socket
import subprocess
import sys
import threading
import time

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pointing_zoo import Detector, PointingZooError
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.clock import SAMPLE_RATE, STEP_SAMPLES
from pointing_zoo.inference.scoring import score
from pointing_zoo.inference.window import Window
from pointing_zoo.media.arrays import as_sound
from pointing_zoo.media.sound import Sound
from pointing_zoo.media.video import Video
from tests.test_predict import END, START
from tests.videos import beep

EPOCH = 1.8e9


def pushed(stream, pictures, times):
    return [
        event
        for image, at in zip(pictures, times, strict=False)
        for event in stream.push_frame(image, at, order="rgb")
    ]


def spans(events):
    return [(event.type, event.start, event.end) for event in events]


def test_a_camera_and_a_microphone_give_what_predict_gives(detector, demo_pictures, demo_result):
    [wanted], events = demo_result.events, []
    sound = np.concatenate([step.sound for step in Video(DEMO_CLIP)])
    stereo = np.int16(32767 * np.repeat(sound, 3)[:, None].repeat(2, 1))
    buffer = np.empty_like(demo_pictures[0])  # a driver fills the same one again and again
    with detector.stream(drop=False) as stream:
        for frame in range(8 * 30):
            buffer[:] = demo_pictures[frame // 6][..., ::-1]
            events += stream.push_frame(buffer, EPOCH + frame / 30, order="bgr")
            stream.push_sound(
                stereo[1600 * frame :][:1600], EPOCH + frame / 30, sample_rate=48_000, format="int16"
            )
    start, end = events
    assert (start.type, start.end, start.reported - start.start) == (
        "start",
        None,
        pytest.approx(0.4, abs=1e-4),
    )
    assert np.subtract((end.start, end.end, end.peak), EPOCH) == pytest.approx(
        (wanted.start, wanted.end, wanted.peak), abs=1e-4
    )
    assert (end.arm, end.ray, end.confidence) == (
        wanted.arm,
        wanted.ray,
        pytest.approx(wanted.confidence, abs=0.002),
    )
    assert np.array_equal(end.frame, demo_pictures[wanted.peak_step])
    assert np.array_equal(end.landmarks.flat, demo_result.tracks.body(0, wanted.peak_step).flat)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 69), min_size=1, max_size=3).map(sorted), st.integers(0, 100))
def test_the_window_scores_as_the_whole_recording_does(detector, demo_result, arrivals, seed):
    """People take new slots at any step, also once the window is full."""
    body, rng = demo_result.tracks[0].landmarks, np.random.default_rng(seed)
    steps = [
        np.array([body[(step - first) % len(body)] for first in arrivals if first <= step] or [0 * body[0]])
        for step in range(70)
    ]
    sounds = rng.uniform(-0.3, 0.3, (70, STEP_SAMPLES)).astype(np.float32)
    whole, window = score(detector.network, zip(steps, sounds, strict=True)), Window(detector.network)
    for step, bodies in enumerate(steps):
        window.add(bodies)
        if step >= 2:
            settled = window.score(sounds[step - 2 : step + 1])[..., 0]
            np.testing.assert_allclose(settled, whole[: len(bodies), :, step - 2], atol=1e-4)


def test_the_status_tells_an_idle_room_from_a_dead_camera(detector, demo_pictures, monkeypatch):
    stream, statuses = detector.stream(drop=False), []
    for step, image in enumerate([0 * demo_pictures[0], *demo_pictures[1:14]]):
        statuses.append(stream.status)
        stream.push_frame(image, step / 5, order="rgb")
    assert list(dict.fromkeys(statuses)) == ["no frames", "nobody in view", "nobody pointing", "pointing"]
    assert stream.poll() == []
    monkeypatch.setattr("pointing_zoo.inference.stream.monotonic", lambda: time.monotonic() + 2)
    assert stream.status == "no frames"
    assert spans(stream.poll()) == [("end", START, 2.8)]
    assert stream.close() == []
    with pytest.raises(PointingZooError, match="closed"):
        stream.push_frame(demo_pictures[0], 3, order="rgb")


@pytest.mark.parametrize("jump", [500, -500])
def test_a_clock_jump_ends_the_event_and_starts_a_new_track(detector, demo_pictures, jump):
    stream = detector.stream(drop=False)
    events = pushed(stream, demo_pictures[:26], [step / 5 + jump * (step >= 14) for step in range(26)])
    assert [(event.type, event.track) for event in events] == [
        ("start", 0),
        ("end", 0),
        ("start", 1),
        ("end", 1),
    ]
    assert (events[1].end, events[3].start) == (2.8, pytest.approx(jump + 2.8))


def test_missing_and_late_frames_do_not_break_a_point(detector, demo_pictures):
    steps = [*range(12), 14, 13, *range(15, 28)]
    events = pushed(detector.stream(drop=False), [demo_pictures[n] for n in steps], np.divide(steps, 5))
    assert spans(events) == [("start", START, None), ("end", START, END)]


def test_a_slow_machine_drops_steps_instead_of_falling_behind(detector, demo_pictures, monkeypatch):
    stream, reads = detector.stream(), []

    def slow(image):
        reads.append(image)
        return image

    monkeypatch.setattr("pointing_zoo.clock.monotonic", lambda: 0.4 * len(reads))  # twice the step
    events = [
        each
        for n, image in enumerate(demo_pictures)
        for each in stream.push((n / 5, lambda i=image: slow(i)))
    ]
    assert 0.4 * len(reads) < 8.5 and stream.dropped == 40 - len(reads)
    assert (events[-1].start, events[-1].end) == pytest.approx((START, END), abs=0.41)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.sampled_from([8000, 16_000, 44_100, 48_000]), st.integers(50, 30_000), st.floats(0, 2e9))
def test_sound_in_blocks_of_any_size_lands_on_its_step(rate, size, origin):
    samples, sound = beep(np.arange(2 * rate) / rate), Sound()
    for first in range(0, len(samples), size):
        sound.add(origin + first / rate, as_sound(samples[first : first + size], rate, "float"))
    loud = np.flatnonzero(abs(np.concatenate([sound.block(origin + step / 5) for step in range(10)])) > 0.1)
    assert loud[[0, -1]] / SAMPLE_RATE == pytest.approx([1.04, 1.16], abs=0.002)


def test_what_cannot_be_taken_is_named(detector):
    stream, image = detector.stream(), np.zeros((8, 8, 3), np.uint8)
    for call, message in (
        (lambda: stream.push_frame(image / 255, 0, order="rgb"), "uint8"),
        (lambda: stream.push_frame(image, 0, order="yuv"), "rgb, bgr"),
        (lambda: stream.push_frame(image, 1.8e18, order="rgb"), "seconds"),
        (lambda: stream.push_sound(np.zeros(9), 0, sample_rate=16_000, format="int16"), "not int16"),
        (lambda: stream.push_sound(np.zeros((2, 800)), 0, sample_rate=16_000, format="float"), "channel"),
        (lambda: Detector.from_pretrained("mel-bilstm").stream(), "whole recording"),
    ):
        with pytest.raises(PointingZooError, match=message):
            call()


def test_a_file_is_streamed_and_scored(cli, tmp_path, demo_result):
    start, end = map(json.loads, cli("stream", DEMO_CLIP, "--format", "jsonl").out.splitlines())
    assert "end" not in start and (end["start"], end["end"]) == (
        demo_result.events[0].start,
        demo_result.events[0].end,
    )
    (tmp_path / "demo.mp4").write_bytes(DEMO_CLIP.read_bytes())
    (tmp_path / "demo.txt").write_text(f"{START}\t{END}\tpoint\n")
    figures = json.loads(cli("evaluate", tmp_path, "--stream", "--format", "json").out)
    assert figures["f1"] > 0.9 and figures["start_delay_seconds"]["longest"] < 0.61


def test_a_source_that_never_worked_is_an_error_without_its_password(cli):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    [error] = cli("stream", f"http://robot:secret@127.0.0.1:{port}/live").errors
    assert "cannot be opened" in error and "secret" not in error
    assert "not read" in cli("stream", "file:///video.mp4").errors[0]


def serve(server, pictures, connections):
    """Each connection gets its steps of the demo clip as MPEG-TS, in real time."""
    for steps in connections:
        connection, _ = server.accept()
        file = connection.makefile("wb", buffering=0)
        try:
            with av.open(file, "w", "mpegts", container_options={"flush_packets": "1"}) as output:
                video = output.add_stream(
                    "libx264", 5, options={"tune": "zerolatency", "crf": "16", "g": "5"}
                )
                video.cctx.height, video.cctx.width = pictures[0].shape[:2]
                for step in steps:
                    output.mux(video.encode(av.VideoFrame.from_ndarray(pictures[step], "rgb24")))
                    time.sleep(0.2)
        except (OSError, av.FFmpegError):
            pass  # the reader has gone
        file.close()
        connection.close()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_a_lost_stream_is_reconnected_and_ctrl_c_ends_the_open_event(demo_pictures):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connections = [range(16), [*range(16), *[15] * 100]]
        threading.Thread(target=serve, args=(server, demo_pictures, connections), daemon=True).start()
        source = f"tcp://127.0.0.1:{server.getsockname()[1]}"
        command = [sys.executable, "-m", "pointing_zoo", "stream", source, "--format", "jsonl"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            watchdog = threading.Timer(90, process.kill)
            watchdog.start()
            events = [json.loads(process.stdout.readline()) for _ in range(3)]
            process.send_signal(signal.SIGINT)
            rest, errors = process.communicate()
            watchdog.cancel()
    events += map(json.loads, rest.splitlines())
    assert [(each["type"], each["track"]) for each in events] == [
        ("start", 0),
        ("end", 0),
        ("start", 1),
        ("end", 1),
    ]
    assert events[1]["end"] < events[3]["start"] < events[3]["end"]
    assert process.returncode == 0 and "reconnecting" in errors and "Traceback" not in errors
