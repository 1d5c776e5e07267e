"""The pages. They run in a thread of their own and see only snapshots of the table."""
