"""Says that it is ready, and never reads its input."""

import time

from manners import say

say("ready")
time.sleep(600)
