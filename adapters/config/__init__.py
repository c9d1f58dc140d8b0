"""The operator's settings, and the file that holds them."""
