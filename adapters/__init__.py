"""Discord, Telegram, the terminal, and the `paizhuo` command that wires them up."""
