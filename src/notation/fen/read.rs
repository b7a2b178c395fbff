//! From the fields of a FEN to a position.

use super::fields::VARIANT;
use super::{FenError, FenErrorKind, Fields};
use crate::notation::Language;
use crate::notation::language::figurine;
use crate::rules::{Color, PLACEMENT_PLIES, Position, Rules, Setup, Square, Variant};

impl Position {
    /// Reads a FEN or a line of EPD. The fields after the player to move may be missing. House rules
    /// that the line gives take the place of those in `rules`.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{FenErrorKind, Position, Rules};
    ///
    /// assert_eq!(Position::from_fen("r3/4/4/Q3 w", Rules::default())?.legal_moves().len(), 9);
    ///
    /// let error = Position::from_fen("4/4 w", Rules::default()).unwrap_err();
    /// assert_eq!(*error.kind(), FenErrorKind::Ranks(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fen(fen: &str, rules: Rules) -> Result<Self, FenError> {
        let position = Fields::alone(fen)
            .and_then(|fields| fields.position(Language::English, Some(rules.variant()), rules));
        position.map_err(|cause| FenError::new(fen, cause))
    }

    /// Reads a FEN from XBoard, whose count may include drops: one that would end the game is 0.
    #[cfg(feature = "protocol")]
    pub(crate) fn from_xboard_fen(fen: &str, rules: Rules) -> Result<Self, FenError> {
        let position = Fields::alone(fen).and_then(|fields| {
            let (_, own) = fields.own_rules(Some(rules.variant()), rules)?;
            if own.essential() != rules.essential() {
                return Err(FenErrorKind::OtherRules { own, asked: rules });
            }
            let mut setup = fields.setup(Language::English, rules)?;
            if setup.quiet_count >= rules.quiet_limit().into() {
                setup.quiet_count = 0;
            }
            Ok(setup.position(rules)?)
        });
        position.map_err(|cause| FenError::new(fen, cause))
    }
}

impl Fields {
    /// As [`split`](Self::split), for a text that has nothing else in it.
    pub fn alone(fen: &str) -> Result<Self, FenErrorKind> {
        Self::as_written(fen).map_or_else(|| Self::split(fen)?.without_rest(), Ok)
    }

    pub fn without_rest(self) -> Result<Self, FenErrorKind> {
        match self.rest.split_whitespace().next() {
            Some(extra) => Err(FenErrorKind::Trailing(extra.into())),
            None => Ok(self),
        }
    }

    /// The position, in `variant`, or else in the one that the pieces tell, or else in that of `rules`.
    pub fn position(
        &self,
        letters: Language,
        variant: Option<Variant>,
        rules: Rules,
    ) -> Result<Position, FenErrorKind> {
        let (variant, rules) = self.own_rules(variant, rules)?;
        let setup = self.setup(letters, rules).map_err(|error| match error {
            FenErrorKind::UnknownPiece(_) if self.setup(Language::French, rules).is_ok() => {
                FenErrorKind::FrenchLetters
            }
            error => error,
        })?;
        Ok(setup.position(setup.infer_rules(variant, rules))?)
    }

    /// What was asked for, with the rules that the line gives. They count as the tags of PGN do.
    fn own_rules(
        &self,
        mut variant: Option<Variant>,
        mut rules: Rules,
    ) -> Result<(Option<Variant>, Rules), FenErrorKind> {
        for (name, value) in &self.rules {
            if *name != VARIANT {
                rules = rules.with_house_rule(name, value)?;
                continue;
            }
            let own: Variant = value.parse()?;
            if let Some(asked) = variant.replace(own).filter(|&asked| asked != own) {
                let [own, asked] = [own, asked].map(|variant| rules.with_variant(variant));
                return Err(FenErrorKind::OtherRules { own, asked });
            }
        }
        Ok((variant, rules))
    }

    fn setup(&self, letters: Language, rules: Rules) -> Result<Setup, FenErrorKind> {
        let place = |symbol: char, square| {
            let Some(piece) = letters.piece(symbol) else {
                return Err(FenErrorKind::UnknownPiece(symbol));
            };
            let by_case = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
            Ok((figurine(symbol).map_or(by_case, |(color, _)| color), piece, square))
        };
        let mut pieces = Vec::with_capacity(PLACEMENT_PLIES.into());
        let mut symbols = self.board.chars();
        for (index, squares) in Square::rows().enumerate() {
            let mut file = 0;
            for symbol in symbols.by_ref().take_while(|&symbol| symbol != '/') {
                if let Some(empty @ 1..) = symbol.to_digit(10) {
                    file += empty as usize;
                } else {
                    pieces.push(place(symbol, squares.get(file).copied())?);
                    file += 1;
                }
            }
            if file != 4 {
                return Err(FenErrorKind::RankLength(4 - index, file));
            }
        }
        let quiet_count = self.true_quiet_count(pieces.len(), rules);
        for symbol in self.hands.chars() {
            pieces.push(place(symbol, None)?);
        }
        Ok(Setup { pieces, turn: self.turn, quiet_count, move_number: self.move_number })
    }

    /// Some programs count drops too. That shows where nothing has been captured, and the count is
    /// past the limit, and is that of all the plies played.
    fn true_quiet_count(&self, pieces: usize, rules: Rules) -> u32 {
        let plies = self.move_number.map(|number| (2 * i64::from(number) - 2) + self.turn as i64);
        let counts_drops = pieces == usize::from(PLACEMENT_PLIES)
            && self.quiet_count > rules.quiet_limit().into()
            && plies == Some(self.quiet_count.into());
        self.quiet_count
            .checked_sub(PLACEMENT_PLIES.into())
            .filter(|_| counts_drops)
            .unwrap_or(self.quiet_count)
    }
}
