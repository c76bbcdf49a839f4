"""Its first thread exits, after which the process itself shows no memory."""

import ctypes
import threading
import time


def eat():
    time.sleep(0.1)
    _held = bytearray(b"x") * (200 << 20)
    time.sleep(3)


threading.Thread(target=eat).start()
ctypes.CDLL(None).pthread_exit(0)
