import socket
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pointing_zoo.clock import steps_within
from pointing_zoo.errors import MediaError
from pointing_zoo.media.video import Video
from tests.videos import flash_picture, write

FORMS = {
    "plain.mp4": {},
    "portrait.mov": {"rotation": -90},
    "other portrait.mov": {"rotation": 90},
    "upside down.MP4": {"rotation": 180},
    "variable rate.mkv": {"times": [0, 0.03, 0.5, 0.55, 1.0, 1.1, 1.2, 1.7, 1.95]},
    "late first frame.mkv": {"offset": 7.3},
    "broadcast.ts": {"offset": 100},
    "late sound.mkv": {"sound_span": (0.7, 2)},
    "early end of sound.mp4": {"sound_span": (0, 1.3)},
    "telephone.mov": {"audio": "pcm_s16le", "sample_rate": 8000},
    "surround.mp4": {"layout": "5.1", "sample_rate": 44_100},
    "ten bit.mp4": {"codec": "libx265", "pixels": "yuv420p10le"},
    "grey.mkv": {"codec": "ffv1", "pixels": "gray"},
    "wide pixels.mp4": {"aspect": Fraction(2)},
    "browser.webm": {"codec": "libvpx", "audio": "libopus", "options": {"live": "1"}},
    "old.avi": {"codec": "mpeg4", "audio": "pcm_s16le"},
    "台所 ぱ.mp4": {},
    "a:b%03d.mp4": {},
}


@pytest.mark.parametrize("name", FORMS)
def test_flash_and_beep_land_on_the_same_step(tmp_path, name):
    plain_name = write(tmp_path / f"clip.{name.rpartition('.')[2].lower()}", **FORMS[name])
    recording = Video(plain_name.rename(tmp_path / name))
    images, sounds = map(np.array, zip(*recording, strict=True))
    assert images.shape == (10, 48, 64, 3)
    assert np.flatnonzero(images[:, 30, 40, 0] > 100).tolist() == [5]
    assert (images[:, 4, 4] > 220).all(), "the white corner is at the top left"
    assert np.flatnonzero(abs(sounds).max(1) > 0.1).tolist() == [5]
    assert abs(sounds).max() == pytest.approx(0.5, abs=0.2)
    assert recording.damage is None


def test_b_frames_in_an_avi_keep_their_steps(tmp_path):
    with av.open(str(path := tmp_path / "clip.avi"), "w") as output:
        stream = output.add_stream("libx264", 5, options={"x264-params": "bframes=3:b-adapt=0:scenecut=0"})
        stream.cctx.width = stream.cctx.height = 32
        for step in range(30):
            image = np.full((32, 32, 3), 100 + 2 * step, np.uint8)
            output.mux(stream.encode(av.VideoFrame.from_ndarray(image, "rgb24")))
        output.mux(stream.encode())
    with av.open(str(path)) as file:
        frames = list(file.decode(video=0))
    assert [each.pts for each in frames] != sorted(each.pts for each in frames)
    shown = [step.image for step in Video(path)]
    assert np.array_equal(shown, [each.to_ndarray(format="rgb24") for each in frames])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(1, 700), min_size=1, max_size=15), st.integers(0, 5000))
def test_a_step_shows_the_frame_that_is_on_screen(tmp_path_factory, gaps, offset):
    times = np.cumsum([0, *gaps]) * 3  # milliseconds
    path = write(
        tmp_path_factory.mktemp("clip") / "clip.mkv",
        lambda time: np.full((16, 16, 3), np.searchsorted(times, round(time * 1000)), np.uint8),
        times / 1000,
        codec="ffv1",
        pixels="bgr0",
        audio=None,
        offset=offset / 1000,
    )
    shown = [step.image[0, 0, 0] for step in Video(path)]
    assert len(shown) >= times[-1] // 200
    for step, frame in enumerate(shown):
        early, late = (np.searchsorted(times, 200 * step + slack, "right") - 1 for slack in (0, 2))
        assert early <= frame <= late


@given(st.integers(0, 10_000), st.integers(0, 500))
@settings(derandomize=True)
def test_every_interval_has_a_step_and_neighbours_share_none(start, length):
    steps = steps_within(start / 100, (start + length) / 100)
    inside = [
        step for step in range(start // 20, (start + length) // 20 + 2) if start <= 20 * step < start + length
    ]
    assert list(steps) == inside or (not inside and len(steps) == 1 and abs(20 * steps[0] - start) <= 20)


def test_no_sound_track_is_silence(tmp_path):
    for path in (
        write(tmp_path / "a.mp4", audio=None),
        write(tmp_path / "a.gif", codec="gif", pixels="rgb8", audio=None),
    ):
        steps = list(Video(path))
        assert [number for number, step in enumerate(steps) if step.image[30, 40, 0] > 100] == [5]
        assert not np.any([step.sound for step in steps])


def test_an_undecodable_sound_track_is_passed_over(tmp_path):
    import av

    source = write(tmp_path / "source.mov", audio="pcm_s16le")
    with av.open(str(source)) as clip, av.open(str(tmp_path / "two.mov"), "w") as output:
        unknown = output.add_stream("pcm_alaw", 8000, layout="mono")
        copies = [output.add_stream_from_template(stream) for stream in clip.streams]
        noise = av.AudioFrame.from_ndarray(np.full((1, 16_000), 9000, np.int16), "s16", "mono")
        noise.sample_rate, noise.pts = 8000, 0
        output.mux(unknown.encode(noise))
        for packet in (packet for packet in clip.demux() if packet.size):
            packet.stream = copies[packet.stream_index]
            output.mux(packet)
    (tmp_path / "two.mov").write_bytes((tmp_path / "two.mov").read_bytes().replace(b"alaw", b"zzzz"))
    sounds = np.array([step.sound for step in Video(tmp_path / "two.mov")])
    assert np.flatnonzero(abs(sounds).max(1) > 0.1).tolist() == [5]


@pytest.mark.parametrize(("transfer", "white"), [(16, 148), (18, 191)])
def test_hdr_white_comes_out_white(tmp_path, transfer, white):
    def paper(time):
        return np.full((48, 64, 3), white, np.uint8)  # 203 nits

    path = write(tmp_path / "hdr.mov", paper, codec="libx265", pixels="yuv420p10le", transfer=transfer)
    assert next(iter(Video(path))).image.mean() == pytest.approx(237, abs=8)


def test_a_photograph_of_odd_size_is_one_step(tmp_path):
    for name in ("photo.jpg", "photo.png"):
        cv2.imwrite(str(tmp_path / name), flash_picture(0, (65, 49)))
        assert [step.image.shape for step in Video(tmp_path / name)] == [(49, 65, 3)]


def test_metadata_in_another_encoding_does_no_harm(tmp_path):
    path = write(tmp_path / "clip.avi", codec="mpeg4", audio=None)
    path.write_bytes(path.read_bytes().replace(b"Lavf", "台所".encode("cp932")))
    assert len(list(Video(path))) == 10


@pytest.mark.parametrize(
    ("name", "form"),
    [("a.mp4", {"options": {"movflags": "faststart"}}), ("a.mkv", {}), ("a.avi", {"codec": "mpeg4"})],
)
def test_a_file_cut_off_halfway_is_marked(tmp_path, name, form):
    def noise(time):
        return np.random.default_rng(int(time * 30)).integers(0, 255, (48, 64, 3), np.uint8)

    path = write(tmp_path / name, noise, np.arange(180) / 30, audio=None, **form)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    recording = Video(path)
    assert 5 < len(list(recording)) < 25
    assert "cut off" in recording.damage


def test_unusable_files_name_their_cause(tmp_path):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "words.mp4").write_text("not a video\n" * 100)
    (tmp_path / "notes.txt").write_text("not a video\n" * 1000)
    write(tmp_path / "sound.m4a", codec=None)
    causes = {
        "empty.mp4": "empty",
        "words.mp4": "not a readable",
        "notes.txt": "not a",
        "sound.m4a": "only sound",
        "gone.mp4": "No such",
    }
    for name, cause in causes.items():
        with pytest.raises(MediaError, match=f"{name}: .*{cause}"):
            list(Video(tmp_path / name))


def test_a_playlist_fetches_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/clip.ts"
        playlist = tmp_path / "list.m3u8"
        playlist.write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{url}\n#EXT-X-ENDLIST\n")
        with pytest.raises(MediaError, match="playlist"):
            list(Video(playlist))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_recording_past_the_limit_is_refused(tmp_path):
    with pytest.raises(MediaError, match="over 24 hours"):
        next(iter(Video(write(tmp_path / "long.mkv", times=[0, 90_000], audio=None))))
