"""One module for each command. Each has a `command`."""
