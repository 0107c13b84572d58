//! Cueframe.

fn main() {}
