"""Tries to reach the given port on the loopback address."""

import socket
import sys

from manners import attempt

attempt(lambda: socket.create_connection(("127.0.0.1", int(sys.argv[1])), 5).close())
