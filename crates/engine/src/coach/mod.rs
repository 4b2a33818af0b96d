//! Hints, cell values, reviews and puzzles.
