"""Replays, records and settings."""
