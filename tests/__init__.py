import os

# Two test processes share the cores, so torch gets one thread in each.
os.environ.setdefault("OMP_NUM_THREADS", "1")
