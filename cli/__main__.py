"""`python -m sayso.cli` is `sayso`."""

import sys

from .main import main

sys.exit(main())
