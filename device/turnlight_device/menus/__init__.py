"""Every flow of the console. A flow awaits pages, as a rule's step awaits prompts."""
