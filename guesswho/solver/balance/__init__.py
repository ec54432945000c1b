"""How fair a board is, for its maker: to the seats, and to the cards."""
