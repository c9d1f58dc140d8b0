"""One module per subcommand. Heavy imports wait inside the function, so `--help` is quick."""
