#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| bankshot_fuzz::zip(bytes));
