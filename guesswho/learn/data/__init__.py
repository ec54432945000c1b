"""From arrays, data frames and tables to the encoded features and targets that learners use."""
