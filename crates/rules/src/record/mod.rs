//! Game records: SGF, psq, move lists and text boards.
