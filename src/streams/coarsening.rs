//! Hosseini's summaries of data that is too large or incomplete.
