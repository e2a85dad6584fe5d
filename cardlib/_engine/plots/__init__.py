"""All that needs matplotlib: plots in the course's look, and any picture as a file."""
