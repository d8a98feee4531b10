"""Where a move comes from: keys, a bot, a child process, a C file or a URL."""
