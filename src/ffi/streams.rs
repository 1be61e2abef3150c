//! The parts of the streams entry points that have no element type.
