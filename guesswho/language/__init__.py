"""English: turns what people type into questions, and questions into sentences."""
