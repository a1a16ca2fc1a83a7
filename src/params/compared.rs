//! Two values of one parameter, to be shown side by side.

use super::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Compared {
    pub key: &'static str,
    /// Left and right.
    pub values: [Value; 2],
}
