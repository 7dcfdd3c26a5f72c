#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| topotype_fuzz::read(Some("mat"), bytes));
