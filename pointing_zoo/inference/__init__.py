"""From a recording to events, without Lightning."""
