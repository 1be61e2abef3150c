//! Curves and diagnostics of shape.
