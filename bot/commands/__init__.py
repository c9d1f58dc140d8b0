"""What each chat command and button does."""
