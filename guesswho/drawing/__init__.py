"""Trees, charts, portraits and cards, for screen and paper alike."""
