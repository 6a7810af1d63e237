"""From a point to the object that it means, and to a robot's plan."""

from pathlib import Path

EXAMPLE_CLIP = Path(__file__).with_name("example.mp4")  # clip 188 of `simulate --paper --seed 1`
