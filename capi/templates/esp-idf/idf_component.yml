version: "@VERSION@"
description: Quantile statistics for places with no heap
license: MIT OR Apache-2.0
dependencies:
  idf: ">=5.0"
