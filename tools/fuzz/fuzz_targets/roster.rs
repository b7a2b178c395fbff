#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chessquito_fuzz::roster(bytes));
