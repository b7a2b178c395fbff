//! The plans, in the order of the built-in books. `tools/plan/regenerate` writes this file.

use super::recipe::{Ranking, Recipe};
use super::rule::Rule::*;
use crate::rules::Piece;

#[rustfmt::skip]
pub(super) const RECIPES: [Recipe; 4] = [
    // queen
    Recipe {
        drops: ["B@b2", "R@d4", "Q@a1"],
        exceptions: &[["N@c2", "R@c1"], ["Q@d1", "Q@a1"], ["R@a1", "Q@d4"], ["R@b1", "R@c1"], ["Q@c2", "Q@c1"], ["N@b1", "Q@a1"]],
        white: Ranking { rules: [AttackDearest, Unattacked, MostAttacks], per_mille: [684, 936, 974, 984] },
        black: Ranking { rules: [Unattacked, AttackDearest, Last(Piece::Queen)], per_mille: [145, 277, 374, 407] },
        moving: Ranking { rules: [TakeDearest, LeaveLeast, MostAttacks], per_mille: [310, 843, 882, 889] },
    },
    // pawn
    Recipe {
        drops: ["B@b2", "R@a1", "P@c2"],
        exceptions: &[["N@d4", "N@a1"], ["B@c3", "N@b1"], ["N@c2", "P@b3"], ["B@a4", "R@d4"], ["N@a4", "R@d4"], ["N@d1", "P@c2"]],
        white: Ranking { rules: [AttackDearest, Unattacked, MostSquares], per_mille: [558, 931, 957, 967] },
        black: Ranking { rules: [Unattacked, Last(Piece::Rook), AttackDearest], per_mille: [163, 249, 290, 445] },
        moving: Ranking { rules: [TakeDearest, LeaveLeast, AttackDearest], per_mille: [352, 803, 857, 865] },
    },
    // king
    Recipe {
        drops: ["B@b2", "N@c3", "R@d2"],
        exceptions: &[["B@d3", "K@b3"]],
        white: Ranking { rules: [TeamSquares, Last(Piece::Rook), AttackDearest], per_mille: [712, 981, 981, 998] },
        black: Ranking { rules: [NotLoose, AttackDearest, Centre], per_mille: [134, 161, 371, 451] },
        moving: Ranking { rules: [Finish, TakeDearest, LeaveLeast], per_mille: [386, 425, 797, 868] },
    },
    // king with KingPlacement first
    Recipe {
        drops: ["K@b2", "N@c1", "N@a2"],
        exceptions: &[["K@d2", "N@a3"], ["K@d3", "N@a2"], ["K@d1", "B@c3"]],
        white: Ranking { rules: [AttackDearest, TeamSquares, MostSquares], per_mille: [774, 966, 988, 993] },
        black: Ranking { rules: [Unattacked, Centre, AttackDearest], per_mille: [217, 339, 486, 527] },
        moving: Ranking { rules: [Finish, TakeDearest, LeaveLeast], per_mille: [368, 407, 801, 869] },
    },
];
