"""The main loop, and the command language."""
