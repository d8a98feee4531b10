"""The ways to play besides a free game: the campaign, the daily challenge and learning."""
