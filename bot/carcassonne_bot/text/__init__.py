"""Language: the locale, the words for what is on the board, and what people type."""
