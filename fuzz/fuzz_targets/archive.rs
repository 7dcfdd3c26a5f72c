#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    topotype_fuzz::read(None, bytes);
    topotype_fuzz::read(None, &topotype_fuzz::zipped(bytes));
});
