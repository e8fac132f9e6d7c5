"""Monsters from other people's formats: each becomes a `StatBlock`, whose words fill a sheet."""
