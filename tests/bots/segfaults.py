"""Dies of a signal on its first turn."""

import os
import resource
import signal

from manners import turns

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
for _ in turns():
    os.kill(os.getpid(), signal.SIGSEGV)
