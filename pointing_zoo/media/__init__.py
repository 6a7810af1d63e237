"""Reading and writing video and sound on the step clock."""
