//! Puts together all that is known of each entry, and writes the files.

use anyhow::Result;
use chessquito_core::text::printable;
use chessquito_host::{Spool, join_errors};

use super::games::own_games;
use super::gather::Feedback;
use super::profile::Profile;
use super::remarks::remarks;
use super::{page, sheet};
use crate::exam::Marks;
use crate::report::findings::Findings;

impl Feedback {
    /// Writes each file, even if another cannot be written. Returns what to tell the teacher.
    pub fn write(mut self, findings: &Findings, spool: &Spool, is_whole: bool) -> Result<String> {
        if self.folder.sheet.has_contents() && !is_whole {
            let path = self.folder.path;
            return Ok(format!(
                "The tournament did not end, so the feedback in {path:?} stays as it was."
            ));
        }
        let games = own_games(findings.plan, spool)?;
        let sheets = self.entries.iter().filter_map(|entry| entry.sheet.as_ref());
        let marks: Vec<Marks> =
            sheets.map(|sheet| Marks::new(sheet, &self.exam.paper, &mut self.judge)).collect();

        let mut profiles = Vec::new();
        for (entry, file) in self.entries.iter().zip(&self.folder.pages) {
            let name = entry.engine.name.as_str();
            let exam = marks.iter().find(|marks| marks.name() == name);
            let standing = findings.standings.iter().find(|standing| standing.engine.name == name);
            let skipped = findings.skipped.iter().find(|(engine, _)| engine.name == name);
            profiles.push(Profile {
                entry,
                page: file.name().file_name().unwrap_or_default().to_string_lossy().into(),
                exam,
                games: standing
                    .filter(|standing| standing.games > 0)
                    .map(|standing| (standing, &games[standing.index])),
                absence: skipped.map(|&(_, cause)| cause),
                remarks: exam.map(|own| remarks(own, &marks)).unwrap_or_default(),
            });
        }

        let mut saved = vec![self.folder.sheet.replace(|out| sheet::write(out, &profiles))];
        let privacy = findings.privacy();
        for (profile, file) in profiles.iter().zip(&self.folder.pages) {
            let page = page::page(profile, findings, &privacy);
            saved.push(file.replace(|out| out.write_all(page.as_bytes())));
        }
        join_errors(saved)?;

        let mut lines = vec![format!(
            "Wrote {} pages and marks.csv into {:?}.",
            profiles.len(),
            self.folder.path
        )];
        if !self.folder.stale.is_empty() {
            let files = printable(&self.folder.stale.join(", "));
            lines.push(format!(
                "These pages are from an earlier run, and were left as they are: {files}."
            ));
        }
        for Profile { entry, remarks, .. } in &profiles {
            lines.extend(
                remarks.iter().map(|remark| printable(&format!("{}: {remark}", entry.engine.name))),
            );
        }
        Ok(lines.join("\n"))
    }
}
