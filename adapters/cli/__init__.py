"""The `paizhuo` command."""
