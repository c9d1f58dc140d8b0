"""Commands, tables, timers, store and outbox: the host, for any platform and any game."""
