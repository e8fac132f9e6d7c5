"""The backup file: making one, and reading it back."""
