"""Pictures made of boxes, paths and words, with no heavy package."""
