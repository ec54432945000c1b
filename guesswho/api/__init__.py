"""What `import guesswho` offers. Names and questions are strings here, never bit sets."""
