"""Devices: their drivers, and simulated chips to run them against. Nothing here knows a game."""
