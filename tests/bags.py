"""Writing bags as a robot's recorder would."""

import av
import cv2
import numpy as np
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from pointing_zoo.media.ros_messages import AUDIO_MESSAGES
from tests.videos import beep, flash_picture

EPOCH = 1_800_000_000


def encoded(image, encoding):
    if encoding == "bayer_rggb8":
        return image[..., 0]  # the pictures that use this are grey
    return {"rgb8": image, "bgr8": image[..., ::-1], "mono8": image[..., 0]}[encoding]


def mp3(samples):
    codec = av.CodecContext.create("libmp3lame", "w")
    codec.sample_rate, codec.layout, codec.format = 16_000, "mono", "fltp"
    frame = av.AudioFrame.from_ndarray(np.float32(samples)[None], "fltp", "mono")
    frame.sample_rate = 16_000
    return b"".join(map(bytes, [*codec.encode(frame), *codec.encode(None)]))


def write_bag(
    path, pictures=None, encoding="rgb8", sound="stamped", cameras=("/camera/image",), mcap=False, skew=0
):
    ros1 = path.suffix == ".bag"
    store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_HUMBLE)
    for name, fields in AUDIO_MESSAGES.items():
        store.register(get_types_from_msg(fields, f"audio_common_msgs/msg/{name}"))
    messages = []

    def make(kind, *fields):
        package, name = kind.split("/")
        return store.types[f"{package}/msg/{name}"](*fields)

    def header(time):
        stamp = make("builtin_interfaces/Time", EPOCH + skew + int(time), round(time % 1 * 1e9))
        return make("std_msgs/Header", *[0] * ros1, stamp, "")

    for step, image in enumerate(pictures or [flash_picture(step / 5) for step in range(10)]):
        if encoding in ("jpeg", "png"):
            data = cv2.imencode(f".{encoding}", image[..., ::-1])[1].ravel()
            message = make(
                "sensor_msgs/CompressedImage", header(step / 5), f"rgb8; {encoding} compressed bgr8", data
            )
        else:
            rows = np.pad(encoded(image, encoding).reshape(len(image), -1), ((0, 0), (0, 5)))
            message = make(
                "sensor_msgs/Image",
                header(step / 5),
                *image.shape[:2],
                encoding,
                0,
                rows.shape[1],
                rows.ravel(),
            )
        messages += [(step / 5 + 0.03, camera, message) for camera in cameras]
    samples = beep(np.arange(32_000) / 16_000)
    content = (
        mp3(samples[1105:]) if sound == "mp3" else np.int16(samples * 32767).tobytes()
    )  # less the coder's delay
    if sound != "mp3":
        messages.append(
            (0, "/audio_info", make("audio_common_msgs/AudioInfo", 1, 16_000, "S16LE", 0, "wave"))
        )
    for number, part in enumerate(np.array_split(np.frombuffer(content, np.uint8), 50)):
        message = make("audio_common_msgs/AudioData", part)
        if sound == "stamped":
            message = make("audio_common_msgs/AudioDataStamped", header(number / 25), message)
        messages.append(((number + 1) / 25, "/audio", message))
    plugin = rosbag2.StoragePlugin.MCAP if mcap else rosbag2.StoragePlugin.SQLITE3
    with rosbag1.Writer(path) if ros1 else rosbag2.Writer(path, version=9, storage_plugin=plugin) as writer:
        connections = {}
        for time, topic, message in sorted(messages, key=lambda each: each[0]):
            kind = message.__msgtype__
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, kind, typestore=store)
            serialise = store.serialize_ros1 if ros1 else store.serialize_cdr
            writer.write(connections[topic], EPOCH * 10**9 + round(time * 1e9), serialise(message, kind))
    return path
