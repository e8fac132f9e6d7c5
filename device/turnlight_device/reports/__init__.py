"""Recaps, logs and sheets, as text, Markdown, HTML or PDF."""
