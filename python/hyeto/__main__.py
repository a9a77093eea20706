"""The `hyeto` command."""

import signal
import sys

from hyeto import _core


def main() -> None:
    # Python's own handler would wait for the command to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.main(["hyeto", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
