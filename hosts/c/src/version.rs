//! Which release a program was compiled with, and which it runs with.

use std::ffi::c_char;

/// This header's release, as major * 1000000 + minor * 1000 + patch.
pub const DENIZEN_VERSION_NUMBER: u32 = 1000;

/// The library's release, in the same form. If that is at least `DENIZEN_VERSION_NUMBER`, it has all that is here.
#[unsafe(no_mangle)]
pub extern "C" fn denizen_version_number() -> u32 {
    DENIZEN_VERSION_NUMBER
}

/// The library's release as text, such as `0.1.0`.
#[unsafe(no_mangle)]
pub extern "C" fn denizen_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_number_is_the_packages_version() {
        let parts = [
            env!("CARGO_PKG_VERSION_MAJOR"),
            env!("CARGO_PKG_VERSION_MINOR"),
            env!("CARGO_PKG_VERSION_PATCH"),
        ];
        let number = parts.iter().fold(0, |number, part| number * 1000 + part.parse::<u32>().unwrap());
        assert_eq!(super::DENIZEN_VERSION_NUMBER, number);
    }
}
