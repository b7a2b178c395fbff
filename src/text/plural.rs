//! A number with its noun, in English.

/// Such as "1 game", "2 games" or "2 plies".
pub fn counted(count: u64, noun: &str) -> String {
    match noun.strip_suffix("ply") {
        _ if count == 1 => format!("1 {noun}"),
        Some(start) => format!("{count} {start}plies"),
        None => format!("{count} {noun}s"),
    }
}
