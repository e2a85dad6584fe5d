"""What is made from the notebooks: fresh outputs, figures, editions and a learner's copies."""
