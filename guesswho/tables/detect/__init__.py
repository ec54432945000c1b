"""Rows or a document -> a grid. Each decision is certain, or is reported, or is a refusal."""
