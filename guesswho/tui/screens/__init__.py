"""The screens of the terminal interface. Each full screen is a direct subclass of `page.Page`."""
