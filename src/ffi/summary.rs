//! The parts of the summary entry points that have no element type.
