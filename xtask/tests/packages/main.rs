//! Takes each route to midq as a new user would, outside the checkout and by the manual's own
//! commands: `cargo test --package xtask --test packages`.

mod embedded;
mod prefix;
mod rust;
mod source;
mod targets;
mod user;
