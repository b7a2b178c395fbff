//! The error for a variant or a house rule that cannot be set.

/// A rule that is unknown or out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{rule} must be {allowed}, not {}", crate::text::quote(.given))]
pub struct RuleError {
    rule: &'static str,
    allowed: String,
    given: String,
}

impl RuleError {
    pub(super) fn new(
        rule: &'static str,
        allowed: impl Into<String>,
        given: impl ToString,
    ) -> Self {
        Self { rule, allowed: allowed.into(), given: given.to_string() }
    }

    /// What was being set: a house rule's name such as `QuietLimit`, `the variant`, or
    /// `a house rule` if the name itself is unknown.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// The text that was refused.
    pub fn given(&self) -> &str {
        &self.given
    }
}
