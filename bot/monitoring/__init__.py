"""How any part of the host reports figures and failures."""
