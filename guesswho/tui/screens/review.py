from guesswho.tui.screens.improving.review import ReviewScreen as ReviewScreen
