import re
from pathlib import Path


def peak_memory():
    """In bytes. getrusage would start from the memory of the process that launched this one."""
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
