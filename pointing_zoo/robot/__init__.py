"""From a point to the object that it means, and to a robot's plan."""
