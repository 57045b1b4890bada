//! Checks on a scenario's keys that several systems make.

use retort_language::keys::{ByName, Keys, Name, Whole};
use retort_language::limits::BONUS;
use retort_language::{Result, limits};

pub type Bonus = Whole<{ -BONUS }, BONUS>;
pub type Count = Whole<0, BONUS>;

/// A member of a side, as she was written.
pub struct Entry<'a, M> {
    pub key: &'a Name,
    pub given: &'a M,
    pub keys: Keys<'a>,
    /// How many copies of her there are.
    pub count: usize,
}

/// The `members` of the side at `keys`, or else the side itself as its only one. `needs` says what that takes.
pub fn members_of<'a, M>(
    (key, keys): (&'a Name, Keys<'a>),
    members: Option<&'a ByName<M>>,
    alone: Option<&'a M>,
    needs: &str,
) -> Result<Vec<Entry<'a, M>>> {
    let entry = |key, given, keys: Keys<'a>| {
        Ok(Entry { key, given, keys, count: keys.key("count").read_if_there()?.unwrap_or(1) })
    };
    let entries: Vec<_> = match (members, alone) {
        (None, Some(alone)) => vec![entry(key, alone, keys)?],
        (Some(members), None) if !members.is_empty() => {
            members.iter().map(|(key, given)| entry(key, given, keys.key("members").key(key))).collect::<Result<_>>()?
        }
        _ => return Err(keys.error(format!("the side `{key}` needs either `members` or {needs}"))),
    };
    let size = entries.iter().map(|it| it.count).sum();
    limits::check(size, limits::MEMBERS, "a side has more members").map_err(|error| keys.blame(error))?;
    Ok(entries)
}

/// Refuses anything in the `deny` list of the side at `keys` that is not `known`.
pub fn check_denied(keys: Keys, deny: &[Name], what: &str, known: &[&str]) -> Result<()> {
    for (index, denied) in deny.iter().enumerate() {
        denied.among(what, known).map_err(|error| keys.key("deny").item(index).blame(error))?;
    }
    Ok(())
}

/// Refuses more `things` at `keys` than a limit allows.
pub fn check_count(keys: Keys, count: usize, limit: usize, things: &str) -> Result<()> {
    limits::check(count, limit, &format!("there are more {things}")).map_err(|error| keys.blame(error))
}
