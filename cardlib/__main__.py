"""`python -m cardlib` is the `cardlib` command."""

from cardlib.cli import main

raise SystemExit(main())
