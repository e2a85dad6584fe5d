"""A learner's copies of the lessons, and the JupyterLab that opens them."""
