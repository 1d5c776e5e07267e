"""1812 Argentina: the Readers find the Author's secret code."""
