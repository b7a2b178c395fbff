//! What a page must not quote: the folders around the entries, and the values of variables.

use std::path::{MAIN_SEPARATOR, Path};

/// A shorter value, such as `true`, is in too many texts by chance.
const MIN_CHARS: usize = 8;
/// A folder with a shorter name could be taken for a rank of a FEN.
const MIN_FOLDER_CHARS: usize = 3;
/// So much of a secret is hidden too, where a text was cut short within it.
const MIN_START_BYTES: usize = 4;

/// Each text to hide, with what stands in its place. The longest come first.
#[derive(Clone, Default)]
pub struct Secrets(Vec<(String, String)>);

impl Secrets {
    fn add(&mut self, text: String, shown: &str) {
        let place = self.0.partition_point(|(own, _)| own.len() >= text.len());
        if self.0[..place].iter().all(|(own, _)| *own != text) {
            self.0.insert(place, (text, shown.into()));
        }
    }

    /// Paths in this folder are shown from there.
    pub fn add_home(&mut self, path: &Path) {
        if path.parent().is_some() {
            self.add(format!("{}{MAIN_SEPARATOR}", path.display()), "");
            self.add(path.display().to_string(), ".");
        }
    }

    pub fn add_folder(&mut self, path: &Path) {
        let Some(name) = path.file_name().map(|name| name.to_string_lossy()) else { return };
        self.add(path.display().to_string(), "…");
        if name.chars().count() >= MIN_CHARS {
            self.add(name.into(), "…");
        } else if name.chars().count() >= MIN_FOLDER_CHARS {
            for separator in ['/', '\\'] {
                self.add(format!("{name}{separator}"), &format!("…{separator}"));
            }
        }
    }

    /// An engine may print a value with escapes, or on several lines, or only one item of a list.
    pub fn add_value(&mut self, value: &str) {
        let pieces =
            value.split(|c: char| !c.is_ascii() || c.is_control() || "\"'\\:;".contains(c));
        for text in pieces.chain([value]).filter(|text| text.chars().count() >= MIN_CHARS) {
            self.add(text.into(), "[hidden]");
        }
    }

    pub fn hide(&self, mut text: &str) -> String {
        let mut shown = String::new();
        while let Some(first) = text.chars().next() {
            let found = self
                .0
                .iter()
                .find_map(|(secret, own)| Some((length_at(text, secret)?, own.as_str())));
            let kept = &text[..first.len_utf8()];
            let (length, own) = found.unwrap_or((kept.len(), kept));
            shown += own;
            text = &text[length..];
        }
        shown
    }
}

/// How many bytes at the start of `text` are `secret`, or are its start up to an ellipsis.
fn length_at(text: &str, secret: &str) -> Option<usize> {
    let same = text.chars().zip(secret.chars()).take_while(|(one, other)| one == other);
    let length: usize = same.map(|(own, _)| own.len_utf8()).sum();
    (length == secret.len() || length >= MIN_START_BYTES && text[length..].starts_with('…'))
        .then_some(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_hidden_when_it_is_escaped_cut_short_or_in_a_folder() {
        let mut secrets = Secrets::default();
        let home = Path::new("/home/martin/3B-2026/nia");
        secrets.add_home(home);
        home.ancestors().skip(1).for_each(|folder| secrets.add_folder(folder));
        for value in ["short", "first line\nsecond line", "/home/martin/key-1234", "clé-très-sûre"]
        {
            secrets.add_value(value);
        }
        let bot = home.join("bot.py").display().to_string();
        for (text, shown) in [
            (bot.as_str(), "bot.py"),
            ("/home/martin/venv/x.py", "…/venv/x.py"),
            ("../3B-2026/leo", "../…/leo"),
            ("KEY=/home/martin/key-1234, short", "KEY=[hidden], short"),
            ("'first line\\nsecond line'", "'[hidden]\\n[hidden]'"),
            ("\"clé-trè…\"", "\"[hidden]…\""),
            ("r3/4/4/Q3 w", "r3/4/4/Q3 w"),
        ] {
            assert_eq!(secrets.hide(text), shown);
        }
    }
}
