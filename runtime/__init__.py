"""Opens a robot, holds a conversation, and saves the run.

Setting up   `options` declares what a user may choose, and `settings` makes an agent of that, with `plugins` and,
             if asked, `oracle` perception. `robots` opens the robot.
Talking      `conversation` runs and records turns. `live` keeps one open for a `front_end`, which may offer
             `suggestions`.
Saving       `store` is a run's folder, and `provenance` what made it.
"""
