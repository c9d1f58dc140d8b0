"""What each command, button and page action costs, and how that grows with the data."""
