//! The numbers that shape the search, for the plain network and for the mixing one.

/// A depth in sixteenths of a move.
pub(super) type Depth = i32;
/// One move.
pub(super) const PLY: Depth = 16;

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = [$plain:expr, $mixing:expr],)*) => {
        /// Margins are scores, costs are sixteenths of a move, and a *gap* is how far a move's
        /// logit lies below the best one's, in sixty-fourths.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Tuning {
            /// The numbers for the plain network.
            pub const PLAIN: Tuning = Tuning { $($name: $plain,)* };
            /// The numbers for the mixing network.
            pub const MIXING: Tuning = Tuning { $($name: $mixing,)* };
        }

        #[cfg(feature = "training")]
        impl Tuning {
            /// Each number with its name.
            pub fn entries(&mut self) -> Vec<(&'static str, &mut i32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

tuning! {
    /// The cost of a four, together with the block that it forces.
    four_cost = [5, 8],
    /// The cost of a reply to a threat.
    defence_cost = [5, 8],
    /// A position this far above beta is not searched.
    futility_base = [31, 31],
    /// That margin's growth with each move of depth.
    futility_per_ply = [77, 77],
    /// That margin's growth when the opponent has a threat.
    futility_threatened = [107, 107],
    /// A position this far below alpha is searched for fours only.
    razor_base = [107, 107],
    /// That margin's growth with the square of the depth.
    razor_per_ply = [68, 68],
    /// How many moves are tried at the least depth, in sixteenths.
    width_base = [29, 29],
    /// How many more are tried for each move of depth, in sixteenths.
    width_per_ply = [26, 26],
    /// A move with a larger gap is not tried.
    gap_base = [3, 12],
    /// That gap's growth with each move of depth.
    gap_per_ply = [54, 62],
    /// How much less it is for a reply to a threat.
    gap_threatened = [0, 30],
    /// The reduction for each whole logit of gap.
    reduction_per_gap = [11, 13],
    /// The reduction by the logarithms of depth and move number, in sixteenths.
    reduction_late = [37, 37],
    /// The further reduction where a cut-off is expected.
    reduction_cut = [9, 9],
    /// How much less the principal variation is reduced.
    reduction_pv = [12, 12],
    /// How much less a reply to a threat is reduced.
    reduction_threatened = [0, 5],
    /// The depth lost by a position with no move in the table.
    unknown_cost = [13, 13],
    /// The least depth at which the table's move is tested for being the only good one.
    singular_depth = [118, 140],
    /// How far the other moves must fall short, for each move of depth.
    singular_margin = [5, 5],
    /// The depth that the only good move gains.
    singular_gain = [20, 20],
    /// The most that a cell's record of cut-offs adds to its logit.
    history_weight = [98, 55],
    /// The same for the record of the cell with the patterns that it has now.
    spot_weight = [0, 70],
    /// What the last refutation of the opponent's move adds to it.
    reply_bonus = [0, 36],
    /// What the last refutation that followed the side's own move adds.
    sequel_bonus = [0, 28],
    /// The most that an estimate is corrected by.
    correction = [0, 140],
    /// How much of each error a correction learns, in sixty-fourths.
    correction_rate = [24, 24],
    /// How much of its lead over beta a search of no depth gives up, in thirty-seconds.
    tempering = [0, 12],
    /// How many fours in a row are tried at a leaf.
    fours_length = [9, 10],
    /// Half the width of the first window at the root.
    aspiration = [23, 18],
}
