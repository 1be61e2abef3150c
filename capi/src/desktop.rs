//! The libraries for Windows and macOS, under the name that they are shipped with.

use midq as _;
