//! Keeps the memory of a world's arrays close to what they hold.

/// Makes room for a length in an array by slot. Doubling it would leave up to half of a world's memory unused.
pub fn make_room<T>(array: &mut Vec<T>, length: usize) {
    if length > array.capacity() {
        array.reserve_exact(length - array.len() + length / 32);
    }
}

/// Sizes a buffer for about as many as it last needed, so that a burst is not paid for ever after.
pub fn trim<T>(buffer: &mut Vec<T>, needed: usize) {
    const SLACK: usize = 256;
    if buffer.capacity() > needed + needed / 2 + SLACK * 2 {
        buffer.shrink_to(needed + needed / 4 + SLACK);
    }
}
