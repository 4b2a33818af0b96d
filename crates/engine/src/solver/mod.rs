//! Exact values of positions and moves.
