//! Takes each route to midq as a new user would, outside the checkout and by the manual's own
//! commands: `cargo test --package xtask --test packages`.
//!
//! Beyond the cross tools, it needs git, CMake, Ninja, pkg-config and arduino-builder, and from PyPI
//! platformio, scons and kconfiglib.

mod embedded;
mod prefix;
mod rust;
mod source;
mod targets;
mod user;
