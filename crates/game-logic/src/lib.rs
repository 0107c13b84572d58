//! Cueframe.
