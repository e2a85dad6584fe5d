"""Run a learner's function safely."""
