//! The rules in force, in sentences for the worksheet.

use crate::read::{Boost, LonePenalty, Reroll, Tactic, TeamSeeding, TeamTurns};
use crate::rules::{Duel, Only};
use crate::words::{counted, listed};
use retort_findings::{Section, Table, row};

/// The sentences whose number is not 0.
fn those_in_force(sentences: &[(i32, String)]) -> Vec<String> {
    sentences.iter().filter(|(number, _)| *number != 0).map(|(_, sentence)| sentence.clone()).collect()
}

impl Duel {
    /// With `is_secret`, it does not say which tactics have a bias.
    pub fn effects_section(&self, tactics: &[usize], is_secret: bool) -> Section {
        let mut table = Table::new(["tactic", "effects"]);
        for &tactic in tactics {
            let effects = self.effects(tactic, is_secret).join(" ");
            table.push(row![self.tactics.spoken(tactic), if effects.is_empty() { "None." } else { &effects }]);
        }
        let mut section = Section::new("What each tactic does");
        section.shown(table);
        section
    }

    /// All that the table of counters does not show.
    fn effects(&self, tactic: usize, is_secret: bool) -> Vec<String> {
        let spoken = self.tactics.spoken(tactic);
        // Every field is named, so that a new effect cannot be left untold. Those with `_` are told elsewhere.
        // A new one also needs a place in the kernel's `Effects`.
        let Tactic {
            skills: _,
            to_open: _,
            to_counter: _,
            against: _,
            countered_at: _,
            countered_freely_by: _,
            triggers: _,
            can_open,
            against_favoured,
            against_disfavoured,
            ante_on_success,
            ante_on_countering_favoured,
            ante_on_win,
            ante_on_win_against_disfavoured,
            ante_on_opening_conceded,
            edge_on_opening_conceded,
            penalty_when_conceded,
            edges_on_win,
            own_edges_on_win,
            regain_on_win,
            boost,
        } = &self.tactics.rules[tactic];
        let ante = |when: &str, by: i32| (by, format!("{when}: ante {by:+}."));
        let biased = |sign: i32, by: i32, when: &str| {
            let held = self.tactics.all().filter(|it| self.tactics.biases[*it].signum() == sign);
            let held = match (is_secret, sign) {
                (true, 1) => "a favoured tactic".into(),
                (true, _) => "a disfavoured tactic".into(),
                (false, _) => Vec::from_iter(held.map(|it| self.tactics.spoken(it))).join(" or "),
            };
            ante(&format!("{when} {held}"), if held.is_empty() { 0 } else { by })
        };
        let (on_win, regained) = (ante_on_win.0, regain_on_win.0);
        let winnings = those_in_force(&[
            (on_win, format!("ante {on_win:+}")),
            (edges_on_win.0, format!("gain {}", counted(edges_on_win.0, "general edge"))),
            (own_edges_on_win.0, format!("gain {} for {spoken}", counted(own_edges_on_win.0, "edge"))),
            (regained, format!("regain {regained} determination, up to the starting value")),
        ]);
        let unseen = |by: i32, kind: &str| (by * i32::from(is_secret), format!("{by:+} against a {kind} tactic."));
        let mut effects = those_in_force(&[
            unseen(against_favoured.0, "favoured"),
            unseen(against_disfavoured.0, "disfavoured"),
            ((!can_open.0).into(), "Cannot open.".into()),
            ante("When it counters", ante_on_success.0),
            biased(1, ante_on_countering_favoured.0, "When it counters"),
            (winnings.len() as i32, format!("When it wins: {}.", listed(winnings))),
            biased(-1, ante_on_win_against_disfavoured.0, "When it wins, having countered"),
            ante("Conceded to as the opening check", ante_on_opening_conceded.0),
            ((!edge_on_opening_conceded.0).into(), "A concession to its opening check gives no edge.".into()),
            ((!penalty_when_conceded.0).into(), "Conceded to: no repetition penalty.".into()),
        ]);
        if let Some(Boost { bonus, wins_at_once, ante, loss_on_failure, penalty_on_failure, penalty_margin }) = *boost {
            let (loss, penalty, margin) = (loss_on_failure.0, penalty_on_failure.0, penalty_margin.0);
            let at_once = format!("it wins at once at ante {}, and you open next", ante.0);
            effects.push(format!("You may boost it by {:+} before rolling.", bonus.0));
            effects.extend(those_in_force(&[
                (wins_at_once.into(), format!("If it then counters, {at_once}.")),
                (loss, format!("If it then fails, lose {loss} more.")),
                (penalty, format!("If it falls {margin} or more below the DC, take a lasting -{penalty} on {spoken}.")),
            ]));
        }
        effects
    }

    /// It has the house rules of these sides. With `is_secret`, it does not say whether there are biases to find.
    pub fn procedure_section(&self, sides: &[usize], is_secret: bool) -> Section {
        let (rules, has_team) = (&self.rules, self.sides.iter().any(|side| side.is_team));
        let (opening, raise, penalty) = (rules.opening_ante.0, rules.raise_ante.0, rules.repetition_penalty.0);
        let first =
            if let [opener] = self.openers[..] { format!(" (at first, {})", self.name(opener)) } else { String::new() };
        let beat = if rules.counter_on_equal { "At or above" } else { "Above" };
        let edges = counted(rules.concede_edges.0, "general edge");
        let (whom, next) = if self.is_multidirectional() {
            (
                "an opponent and a tactic",
                "A side at 0 is out, and the last one in wins. The winner of the exchange opens the next, against \
                 anyone but the one just beaten (unless nobody else is left), or resigns.",
            )
        } else {
            ("a tactic", "A side at 0 has lost. Otherwise the loser opens the next exchange, or resigns.")
        };
        let dice = &rules.dice;
        let natural =
            if dice.is_d20 && !self.triggers.are_any() { " A natural 1 or 20 is nothing special." } else { "" };
        let stands = if rules.reroll == Reroll::Better { "better" } else { "new" };
        let mut section = Section::new("How to play");
        if is_secret || self.tactics.biases.iter().any(|bias| *bias != 0) {
            let is_each = has_team && rules.team_seeding == TeamSeeding::EachDuelist;
            let (gainer, loser) = if is_each { ("each duelist", "that duelist") } else { ("a side", "the side") };
            let (assess, seed, margin) = (rules.assess_dc.0, rules.seed_dc.0, rules.seed_spoil_margin.0);
            section.text(format!(
                "Beforehand, each duelist and ally may assess once (Sense Motive, DC {assess}) to learn one bias, and \
                 seed known biases (Bluff, Diplomacy or Intimidate, DC {seed}) until she fails. Each bias gives {gainer} \
                 one edge: for using that tactic if it is favoured, for countering it if not. Failing by {margin} or \
                 more spoils that bias for {loser}."
            ));
        }
        section.text(format!(
            "1. The opener{first} picks {whom} and rolls {dice} + its bonus + the table's modifier - its penalty so far. The \
             result is the DC, that tactic stands, and the ante is {opening}.\n\
             2. The other side concedes, which gives the winner {edges}, or raises: ante +{raise}, pick a tactic and \
             roll. {beat} the DC, it counters: it stands, its result is the new DC, and step 2 passes back. Otherwise \
             the exchange is lost.\n\
             3. The standing tactic wins. Apply its effects, take the ante (never below 0) off the loser's \
             determination, and give the winner a lasting, cumulative repetition penalty of -{penalty} on that tactic.\n\
             4. {next} The sides may also agree to a tie."
        ));
        section.text(format!(
            "An edge buys one reroll of a check, and the {stands} roll stands. Several may go on one check. An edge is \
             general, for one tactic, or against one.{natural}"
        ));
        if has_team {
            let turns = match rules.team_turns {
                TeamTurns::Any => "Any member may make any check.",
                TeamTurns::Everyone => "Nobody makes a second check before all who can have made one.",
            };
            let is_spread =
                rules.lone_penalty == LonePenalty::AllTactics && self.sides.iter().any(|side| !side.is_team);
            section.text(format!(
                "A team shares its determination and general edges. {turns} The member whose check wins takes the \
                 repetition penalty on all her tactics{}.",
                if is_spread { ", as does a lone duelist who beats a team" } else { "" }
            ));
        }
        self.triggers.describe(&mut section, sides, |side, only| match only {
            Only::Anyone => self.name(side).into(),
            Only::Tactic(tactic) => self.tactics.spoken(*tactic),
            Only::Members(members) => self.members[members.start].duelist.name.clone(),
        });
        section
    }
}
