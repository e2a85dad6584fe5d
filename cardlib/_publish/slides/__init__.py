"""The slide show, which is an extension of JupyterLab, and its decks as PDF."""
