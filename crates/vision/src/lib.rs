//! Finds a billiard table and its balls in a picture.
