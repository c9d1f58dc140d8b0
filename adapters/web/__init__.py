"""The table page over HTTP and a WebSocket."""
