"""Converts arrays, data frames and tables into the encoded features and targets of the learners."""
