"""What generated code may call, and the sandbox that runs it."""
