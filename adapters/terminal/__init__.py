"""The terminal as a chat: one person, in private, on the same host as any other platform."""
