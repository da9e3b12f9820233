"""Task planning, and the refinement of a plan by the skills' samplers."""
