//! Windows and macOS, as far as Linux can check them, and Xtensa. `.ci/workstations` runs these.

mod mac;
mod windows;
mod xtensa;
