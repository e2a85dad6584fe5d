"""Named figures as files: collected from runs of their notebooks, and kept in a gallery."""
