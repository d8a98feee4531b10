"""From a position to coloured characters."""
