"""The machinery behind the public tools. None of it is public, and a student need not read it."""
