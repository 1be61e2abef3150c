//! The parts of the inference entry points that have no element type.
