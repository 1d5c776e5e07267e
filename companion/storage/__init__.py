"""Everything that outlives a power cut."""
