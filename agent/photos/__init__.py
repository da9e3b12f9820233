"""`sayso see` and `sayso ground`, which need no robot."""
