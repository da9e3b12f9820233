"""The skill `use`: from marks chosen on a picture to a motion (MOKA)."""
