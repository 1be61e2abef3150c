//! Links midq's C entry points into the libraries for Windows and macOS.

use midq as _;
