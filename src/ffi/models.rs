//! The parts of the models entry points that have no element type.
