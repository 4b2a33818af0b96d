use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// The query of `GET /api/games`, answered with a [`GameList`](crate::GameList).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(default)]
#[non_exhaustive]
pub struct ListQuery {
    /// Which games.
    #[param(inline)]
    pub filter: Filter,
    /// The `next` of the page before.
    pub after: Option<String>,
    /// The most games on a page: 20 by default, and at most 100.
    pub limit: Option<usize>,
    /// With `all`, also games of levels and rules that came after the first release.
    #[param(inline)]
    #[serde(skip_serializing_if = "Variants::is_original")]
    pub variants: Variants,
}

/// Which games a list holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Filter {
    /// Every listed game.
    #[default]
    All,
    /// Those in which the caller's token holds a seat, listed or not.
    Yours,
    /// Listed games with an open seat.
    Waiting,
    /// Listed games in progress.
    Playing,
    /// Listed games that are over.
    Finished,
}

/// Which levels and rules the client can read. One game that it cannot would spoil its whole list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variants {
    /// Those of the first release.
    #[default]
    Original,
    /// Any.
    All,
}

impl Variants {
    fn is_original(&self) -> bool {
        *self == Variants::Original
    }
}
