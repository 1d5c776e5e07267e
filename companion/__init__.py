"""The daemon: games, screens, journal, web pages and command line."""
