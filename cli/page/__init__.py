"""The page that `sayso ui` serves."""
