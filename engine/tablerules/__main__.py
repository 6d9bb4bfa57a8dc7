"""The program. It imports nothing until it is ready for Ctrl-C, as the imports are most of its first moments."""

import sys


def main() -> None:
    try:
        from tablerules._apps import cli

        cli.main()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
