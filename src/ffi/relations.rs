//! The parts of the relations entry points that have no element type.
