"""Looking back at a finished game, to find out why it went as it did."""
