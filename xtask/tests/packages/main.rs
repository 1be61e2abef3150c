//! Takes each route to midq as a new user would, outside the checkout and by the manual's own
//! commands: `cargo test --package xtask --test packages`.
//!
//! Beyond the cross tools, it needs git, CMake, Ninja, pkg-config, unzip, arduino-builder and
//! arduino-core-avr, and from PyPI platformio, scons and kconfiglib.

mod arduino;
mod embedded;
mod prefix;
mod release;
mod rust;
mod source;
mod targets;
mod user;
