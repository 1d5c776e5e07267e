"""Hands and time for a table of simulated chips."""
