"""The things a lecturer does at the board, and a student does afterwards."""
