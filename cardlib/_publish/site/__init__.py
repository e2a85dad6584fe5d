"""The course as a static web site: pages to read, and the lessons live in JupyterLite."""
