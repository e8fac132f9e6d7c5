"""Cards on paper. Only `turnlight cards print` imports this."""

from turnlight_device.cards.printing.pages import as_pdf

__all__ = ["as_pdf"]
