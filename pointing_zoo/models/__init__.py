"""Networks, their config and their checkpoints."""
