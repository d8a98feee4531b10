"""Widgets draw a state and hold no rules."""
