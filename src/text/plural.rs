//! A number with its noun, in English.

/// Such as "1 game" or "2 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
