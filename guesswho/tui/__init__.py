"""The full-screen terminal interface, built with Textual."""
