"""Takes the given seconds to start."""

import sys
import time

from manners import play

time.sleep(float(sys.argv[1]))
play()
