#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = denizen_fuzz::wire::converse(data);
});
