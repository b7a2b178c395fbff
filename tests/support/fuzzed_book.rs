//! Takes a fuzzer's bytes past the checks of a book. The fuzzer and its replay share this.

/// Positions that the book is asked about.
pub const BOOK_POSITIONS: [&str; 2] = ["3q/4/4/1Q2 w", "r2q/4/4/1QR1 w"];

/// A book for `queen` with `QuietLimit` 2, whose offsets and sections are `contents`.
pub fn book_around(contents: &[u8]) -> Vec<u8> {
    let body = [&[0, 2, 1, 0], contents, &[0; 2048]].concat();
    let fields = [1, 20 + body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    [b"CQBOOK\r\n", fields.as_flattened(), &body].concat()
}
