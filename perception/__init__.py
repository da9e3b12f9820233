"""From pixels to objects and beliefs."""
