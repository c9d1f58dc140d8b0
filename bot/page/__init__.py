"""The table page, as the host serves it. `adapters/web` carries its frames to a browser."""
