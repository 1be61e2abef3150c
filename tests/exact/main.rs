//! Exact statistics of samples: brute-force definitions, known pitfalls and bad input.

mod bad_input;
mod definitions;
mod exhaustive;
mod interpolation;
mod pitfalls;

use midq::Method;

const METHODS: [Method; 13] = {
    use Method::*;
    [Left, Right, Mid, Linear, Hf1, Hf2, Hf3, Hf4, Hf5, Hf6, Hf7, Hf8, Hf9]
};
