"""Takes letters from the outbox to the platforms."""
