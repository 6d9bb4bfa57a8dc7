"""The program. It imports nothing until it is ready for Ctrl-C, as the imports are most of its first moments."""

import gc
import sys


def main() -> None:
    # Importing and compiling make a great many objects that last, and few cycles, so the usual 700 wastes a tenth.
    gc.set_threshold(150_000, 1, 1)
    try:
        from tablerules._apps import cli

        cli.main()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    finally:
        gc.freeze()  # Or Python looks through every object once more as it ends.


if __name__ == "__main__":
    main()
