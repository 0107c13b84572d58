//! The server that referees online games.
