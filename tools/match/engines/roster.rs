//! A file that lists engines: TOML, with an `[[engine]]` table for each.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chessquito_core::text::{lines, quote};
use chessquito_host::Input;
use chessquito_host::engines::{EngineConfig, Settings};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const MAX_MEBIBYTES: u64 = 1;

/// The engines of a roster. Each starts with the settings of `--each`.
pub fn read(path: &Path, each: &Settings) -> Result<Vec<EngineConfig>> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let engines = Input::read(path, MAX_MEBIBYTES).and_then(|bytes| parse(&bytes, folder, each));
    engines.with_context(|| format!("cannot use the roster {path:?}"))
}

pub fn parse(bytes: &[u8], folder: &Path, each: &Settings) -> Result<Vec<EngineConfig>> {
    let mut text = String::new();
    for line in lines(bytes) {
        let line = line?;
        text += &line.text.with_context(|| format!("line {}", line.number))?;
        text.push('\n');
    }
    let place = |at: usize| {
        let index =
            text.as_bytes()[..at.min(text.len())].iter().filter(|&&byte| byte == b'\n').count();
        format!("line {}, {}", index + 1, quote(text.lines().nth(index).unwrap_or_default().trim()))
    };
    let document = DeTable::parse(&text).map_err(|error| {
        let hint = "; text goes in straight quotes, and a path with backslashes in single ones";
        anyhow!("{}: {}{hint}", place(error.span().map_or(0, |span| span.start)), error.message())
    })?;

    let mut tables = Vec::new();
    for (key, value) in in_order(document.get_ref()) {
        let listed = value.get_ref().as_array().filter(|_| key.eq_ignore_ascii_case("engine"));
        tables.extend(
            listed
                .with_context(|| {
                    format!("{}: each engine starts with [[engine]]", place(value.span().start))
                })?
                .iter(),
        );
    }
    tables.sort_by_key(|table| table.span().start);
    ensure!(!tables.is_empty(), "it has no [[engine]]");
    let engine = |table: &Spanned<DeValue>| {
        let mut settings = each.clone();
        let here = || place(table.span().start);
        for (key, value) in
            in_order(table.get_ref().as_table().context("it is not a table").with_context(here)?)
        {
            apply(&mut settings, &key.to_ascii_lowercase(), value.get_ref())
                .with_context(|| place(value.span().start))?;
        }
        settings.into_config_in(folder).with_context(here)
    };
    tables.into_iter().map(engine).collect()
}

/// The entries as the file has them. An engine may need one option before another.
fn in_order<'a>(table: &'a DeTable) -> Vec<(&'a str, &'a Spanned<DeValue<'a>>)> {
    let mut entries: Vec<_> =
        table.iter().map(|(key, value)| (key.get_ref().as_ref(), value)).collect();
    entries.sort_by_key(|(_, value)| value.span().start);
    entries
}

fn apply(settings: &mut Settings, key: &str, value: &DeValue) -> Result<()> {
    match (key, value) {
        ("args", DeValue::Array(words)) => {
            words.iter().try_for_each(|word| settings.set("arg", &as_text(word.get_ref())?))
        }
        ("options" | "env", DeValue::Table(table)) => {
            in_order(table).into_iter().try_for_each(|(name, value)| {
                settings.set(
                    &format!("{}.{name}", key.trim_end_matches('s')),
                    &as_text(value.get_ref())?,
                )
            })
        }
        ("name" | "cmd" | "dir" | "depth" | "nodes" | "movetime" | "tc", _) => {
            settings.set(key, &as_text(value)?)
        }
        ("args", _) => bail!("args is a list, such as [\"--fast\", \"3\"]"),
        ("options" | "env", _) => bail!("{key} is a table, such as {{ Hash = 8 }}"),
        _ => {
            bail!("the keys are name, cmd, dir, args, env, options, depth, nodes, movetime and tc")
        }
    }
}

fn as_text(value: &DeValue) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix())?.to_string()
        }
        DeValue::Float(number) => number.as_str().into(),
        DeValue::Boolean(truth) => truth.to_string(),
        _ => bail!("the value must be text in quotes, a number, true or false"),
    })
}
