"""The one config file."""
