"""The `topotype` command, as the wheel installs it."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's own handler would wait for the command to finish.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command_line(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
