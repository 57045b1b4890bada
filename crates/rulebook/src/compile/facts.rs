//! What a line of a plan could ask about at a decision.

use super::Compiler;
use crate::program::{Fact, Who};
use retort_language::parse::Term;
use retort_language::script::Type;

impl Compiler<'_> {
    /// Who is choosing, what the block has named, the definitions that take nothing, and the state that players see.
    pub(super) fn facts(&mut self, who: Who) -> Vec<Fact> {
        let spoken = |name: &str| (name.to_owned(), name.replace('_', " "));
        let definitions = self.book.script.definitions.iter().filter(|(_, it)| it.takes.is_empty());
        let mut names = vec![spoken("me")];
        names.extend(
            self.locals.iter().map(|(name, _)| name).chain(definitions.map(|(name, _)| name)).map(|it| spoken(it)),
        );
        for state in self.program.slots.iter().filter_map(|slot| slot.state.as_ref()).filter(|it| !it.is_hidden) {
            names.push(match state.owner {
                Some(owner) if owner.side != who.side => {
                    (format!("their.{}", state.name), format!("their {}", state.label))
                }
                Some(_) => (state.name.clone(), format!("your {}", state.label)),
                None => (state.name.clone(), state.label.clone()),
            });
        }
        // A loop's own count, and a table's entry with an odd key, have names that no policy could write.
        names.retain(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)));
        // Looking must leave no trace on the program.
        let (here, size, rolls, mut facts) = (self.here.clone(), self.size, self.rolls.len(), Vec::<Fact>::new());
        for (name, label) in names {
            self.here.is_trial = true;
            let typed = self.check(&Term::Name(name.clone())).ok().filter(|it| it.per == 1 || it.of == Type::Percent);
            let typed = typed.filter(|_| facts.iter().all(|fact| fact.name != name));
            facts.extend(typed.map(|typed| Fact { name, label, typed }));
            (self.here, self.size) = (here.clone(), size);
            self.rolls.truncate(rolls);
        }
        facts
    }
}
