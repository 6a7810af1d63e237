"""A ROS 2 node that publishes pointing events as JSON, and the stream's status.

python ros2_node.py --ros-args -r image:=/camera/color/image_raw
"""

import json

import rclpy
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import Image
from std_msgs.msg import String

from pointing_zoo import Detector
from pointing_zoo.inference.live_events import LiveEvent
from pointing_zoo.media.ros_messages import image


class PointingNode(Node):
    def __init__(self) -> None:
        super().__init__("pointing")
        self.stream = Detector.from_pretrained().stream()
        self.events = self.create_publisher(String, "~/events", 10)
        self.status = self.create_publisher(String, "~/status", 1)
        newest = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
        self.create_subscription(Image, "image", self.on_image, newest)
        self.create_timer(0.5, self.on_timer)

    def on_image(self, message: Image) -> None:
        time = message.header.stamp.sec + message.header.stamp.nanosec / 1e9
        self.tell(self.stream.push_frame(image(message), time, order="rgb"))

    def on_timer(self) -> None:
        self.tell(self.stream.poll())
        self.status.publish(String(data=str(self.stream.status)))

    def tell(self, events: list[LiveEvent]) -> None:
        for event in events:
            self.events.publish(String(data=json.dumps(event.to_dict())))


if __name__ == "__main__":
    rclpy.init()
    rclpy.spin(PointingNode())
