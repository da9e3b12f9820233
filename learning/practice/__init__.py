"""`sayso practice`: the robot chooses what to practise, finds its way to each try, and keeps what it learns."""
