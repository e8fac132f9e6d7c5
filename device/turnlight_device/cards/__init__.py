"""Cards: what each one means, which tag is which, and printing them."""
