"""Pictures of cards and scores."""
