"""The editions of a course: for readers, for students, and the answer key."""
