"""Opens a robot, makes an agent from the options, and saves a run."""
