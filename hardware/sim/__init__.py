"""Simulated chips, placed under the real libraries so that the drivers run unchanged."""
