"""Two terminals. The host is the referee, and a connection fills the second seat."""
