#![cfg_attr(fuzzing, no_main)]
midq_fuzz::target!(midq_fuzz::order::check);
