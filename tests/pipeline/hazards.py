"""Tasks for workers, which misbehave when an item tells them to."""

import ctypes
import os
import subprocess
import sys
import time

import psutil

from codex.errors import UsageError

hoard = []


def act(item):
    """The worker's process id, if it lives to give it."""
    match item:
        case "crash":
            ctypes.string_at(0)
        case "hang":
            sum(range(10**18))  # one loop in C, which holds the GIL and ignores signals
        case "eat":
            hoard.append(b"x" * 400_000_000)
            time.sleep(600)
        case "leak":
            hoard.append(b"x" * 60_000_000)
        case "raise":
            raise KeyError("lost")
        case "chatter":
            os.write(1, b"a library's remark\n")
        case "start a program":
            return subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid
    return os.getpid()


def ends(pid):
    """Whether a process is gone, or goes soon. An orphan may linger as a zombie."""
    for _ in range(600):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def nothing():
    pass


def refuse():
    raise UsageError("there is no such graph", "add it first")
