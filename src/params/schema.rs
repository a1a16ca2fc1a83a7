//! The parameters of one scene, without their struct: enough to check, list and edit values.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};

use super::{Info, Params, Value};

/// Values by key: all of a scene's, or only those that override others.
pub type Settings = BTreeMap<&'static str, Value>;

#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// Each parameter with its default, in the order of declaration.
    pub params: Vec<(Info, Value)>,
}

impl Schema {
    pub fn with<P: Params>(mut self) -> Self {
        P::default().visit(&mut |info, default| self.params.push((info, default.clone())));
        self
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.params.iter().map(|(info, _)| info.key)
    }

    pub fn info(&self, key: &str) -> Result<&Info> {
        let found = self.params.iter().find(|(info, _)| info.key == key);
        found.map(|(info, _)| info).ok_or_else(|| unknown("parameter", key, self.keys()))
    }

    pub fn defaults(&self) -> Settings {
        self.params.iter().map(|(info, default)| (info.key, default.clone())).collect()
    }

    pub fn parse(&self, key: &str, text: &str) -> Result<(&'static str, Value)> {
        let info = self.info(key)?;
        Ok((info.key, info.kind.parse(text).context(info.key)?))
    }
}

/// The name that is fewest typing mistakes from `name`.
fn nearest<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    names.into_iter().min_by_key(|known| {
        let known = known.to_lowercase();
        // A key's group is easily left out, and so is the end of a long name.
        let related = name.len() > 2 && (known.starts_with(&name) || known.ends_with(&name));
        let mistakes = strsim::damerau_levenshtein(&name, &known);
        (if related { mistakes.min(2) } else { mistakes }, mistakes)
    })
}

/// The error for a name that is not among `names`: it offers the nearest, and lists a short set in full.
pub fn unknown<'a>(what: &str, name: &str, names: impl IntoIterator<Item = &'a str>) -> anyhow::Error {
    let names: Vec<&str> = names.into_iter().collect();
    let hint =
        nearest(name, names.iter().copied()).map(|near| format!("; did you mean \"{near}\"?")).unwrap_or_default();
    let all = if (2..=8).contains(&names.len()) { format!(" (one of: {})", names.join(", ")) } else { String::new() };
    anyhow!("unknown {what} \"{name}\"{hint}{all}")
}
