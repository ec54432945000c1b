"""What ID3 and C4.5 are built from. Their trees grow node by node, with a branch per category."""
