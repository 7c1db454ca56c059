"""The `taquin` command."""

import signal
import sys

from . import _core


def main() -> None:
    """Runs the command line, which is the same program as the Rust binary."""
    # Python's own handler would hold Ctrl-C back until the command returned. One that is ignored stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.main(["taquin", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
