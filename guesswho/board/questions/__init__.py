"""Questions: what they are, how they are typed and worded, and which may be asked."""
