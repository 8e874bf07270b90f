"""What games, people and results are: typed values, with no I/O. Times are UTC seconds."""
