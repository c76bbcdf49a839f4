"""The command line. Commands import what they need when they run, to keep start-up short."""

import gc
import io
import os
import signal
import sys

from referee.base.text import printable_lines
from referee.errors import check_platform, explain

INTERRUPTED = 130


def main() -> None:
    """Run the command in `sys.argv`, and turn any error into a message and an exit code."""
    try:
        check_platform()
        _prepare_process()
        from referee.cli.app import make_app
        from referee.cli.foreign_flags import refuse_foreign_flags

        refuse_foreign_flags(sys.argv[1:])
        try:
            make_app(*sys.argv[1:2])(prog_name="referee")
        finally:
            sys.stdout.flush()
            gc.freeze()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if os.environ.get("REFEREE_TRACEBACK"):
            raise
        known = explain(error)
        print(f"error: {printable_lines(str(known))}", file=sys.stderr)
        sys.exit(known.exit_code)


def _prepare_process() -> None:
    """Make SIGTERM and SIGHUP act as Ctrl-C does, and make the standard streams safe to use."""
    from referee.base.files import fill_standard_descriptors  # on Windows it cannot be imported

    # Looking for garbage among the imports, and again on the way out, only slows a short command.
    gc.set_threshold(50_000)
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    fill_standard_descriptors()
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", closefd=False))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
