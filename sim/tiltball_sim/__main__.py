"""`python -m tiltball_sim`, for when the `tiltball` command is not on the PATH."""

from .cli import main

raise SystemExit(main())
