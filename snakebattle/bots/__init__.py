"""What a bot sees and answers, and the built-in bots."""
