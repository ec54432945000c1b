"""Playing between two terminals over TCP. The host is the referee, and the guest takes seat two."""
