"""What the game keeps on disk: replays, records and settings."""
