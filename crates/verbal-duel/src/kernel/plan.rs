//! What is settled before the first die: which lines can be legal, what each would choose among, and what fits a lane.

use crate::read::{Action, Aim, CERTAIN, Fact, NONE, SLOTS};
use crate::rules::{Duel, chance_in};
use retort_engine::lanes::{FINEST, Lookup};
use retort_language::parse::Operator;
use retort_language::script::{Condition, Expr, Line, Range};
use retort_language::sort_by_key;

const _: () = assert!(CERTAIN <= FINEST);

pub(super) const CHANGED_BY_A_REROLL: u64 = Fact::Roll.bit() | Fact::UsableEdges.bit() | Fact::MyEdges.bit();

pub(super) struct Plan {
    /// By tactic, then member, so that the first of equals is the one that the rules prefer.
    pub pairings: Vec<Pairing>,
    /// The tactics whose success changes the ante, with that change and the one on winning, by standing tactic.
    pub stakes: Vec<(i32, Lookup, Lookup)>,
    pub open: Choices,
    pub respond: Choices,
    /// For a counter, and for an opener.
    pub reroll: [Rerolls; 2],
    pub target: Vec<Rule<Aim>>,
    pub tie: Vec<Rule<bool>>,
    pub can_boost: bool,
}

/// One member with one of her tactics.
pub(super) struct Pairing {
    pub member: usize,
    /// Her place in her side.
    pub teammate: usize,
    pub tactic: usize,
    /// It is the tactic in the low four bits, and the member's place among its speakers above them.
    pub id: i32,
    /// At the start.
    pub bonus: i32,
    /// By standing tactic.
    pub modifiers: Lookup,
}

/// The `open` or the `respond` list.
pub(super) struct Choices {
    pub rules: Vec<Rule<Deed>>,
    pub best: Offer,
    /// What `any` picks among. `None` is conceding.
    pub any: Vec<Option<Offer>>,
}

/// The lines of the `reroll` list that can hold of one kind of check.
pub(super) struct Rerolls {
    pub rules: Vec<Rule<Option<bool>>>,
    /// A bit for each fact that its lines need.
    pub uses: u64,
    /// There is one line, which rerolls failures for reasons that a reroll does not change: it need be asked only once.
    pub is_steady: bool,
}

/// A check by the best of some pairings.
pub(super) struct Offer {
    pub pairings: Vec<usize>,
    pub boost: Option<i32>,
}

pub(super) enum Deed {
    Best,
    /// Where those who could make it must wait their turn, the first of the others that someone can make.
    Offer(Offer, Vec<Offer>),
    Any,
    GiveUp,
}

/// A line of a script.
pub(super) struct Rule<A> {
    pub action: A,
    pub number: usize,
    /// The part of its condition that lanes can hold. It `uses` every fact that either part needs.
    pub condition: Condition,
    pub fine: Option<Fine>,
}

/// The part of a condition that is about chances which no lane can hold.
pub(super) struct Fine {
    pub expr: Expr,
    /// A bit for each fact that it needs.
    pub uses: u64,
    /// If it is only ranges of `chance_with_edges`: for each, by rolls, the least and the most totals that fall in it.
    pub with_edges: Option<Vec<(Lookup, Lookup)>>,
}

/// Every value must have been found to fit.
fn table(value: impl Fn(usize) -> i32) -> Lookup {
    std::array::from_fn(|tactic| value(tactic) as i8)
}

/// A bit for each fact that no lane can hold.
pub(super) fn fine_facts(duel: &Duel) -> u64 {
    Fact::ChanceWithEdges.bit() | if duel.rules.dice.is_d20 { 0 } else { Fact::Chance.bit() }
}

impl Plan {
    pub fn new(duel: &Duel, place: usize) -> Self {
        let (side, clashes) = (&duel.sides[place], &duel.tactics.clashes);
        let (mut pairings, mut stakes) = (Vec::new(), Vec::new());
        for &tactic in &side.tactics {
            let modifiers = table(|standing| clashes[standing][tactic].modifier);
            for (rank, &member) in side.speakers[tactic].iter().enumerate() {
                let (id, teammate) = ((rank * SLOTS + tactic) as i32, member - side.members.start);
                let bonus = duel.start.members[member].bonus[tactic];
                pairings.push(Pairing { member, teammate, tactic, id, bonus, modifiers });
            }
            let on_success = table(|standing| clashes[standing][tactic].ante_on_success);
            let on_win = table(|standing| clashes[standing][tactic].ante_on_win);
            if (on_success, on_win) != Default::default() {
                stakes.push((tactic as i32, on_success, on_win));
            }
        }
        let (open, respond) = (Choices::new(duel, place, &pairings, true), Choices::new(duel, place, &pairings, false));
        let boosts = |deed: &Deed| matches!(deed, Deed::Any | Deed::Offer(Offer { boost: Some(_), .. }, _));
        Self {
            can_boost: respond.rules.iter().any(|rule| boosts(&rule.action)),
            reroll: [false, true].map(|is_opening| Rerolls::new(duel, place, is_opening)),
            target: side.policy.target.iter().map(|line| Rule::new(line, line.action, duel, place)).collect(),
            tie: side.policy.tie.iter().map(|line| Rule::new(line, line.action, duel, place)).collect(),
            pairings,
            stakes,
            open,
            respond,
        }
    }
}

impl Rerolls {
    fn new(duel: &Duel, place: usize, is_opening: bool) -> Self {
        let side = &duel.sides[place];
        let needs = |line: &Line<_>, fact: Fact, value| {
            line.condition.ranges.iter().any(|it| it.fact == fact as usize && (it.low > 0) == value)
        };
        let can_hold = |line: &&Line<_>| {
            side.may_reroll
                && !needs(line, Fact::Opening, !is_opening)
                && !(is_opening && needs(line, Fact::Failed, true))
        };
        let lines: Vec<_> = side.policy.reroll.iter().filter(can_hold).collect();
        let rules: Vec<_> = lines.iter().map(|line| Rule::new(line, line.action, duel, place)).collect();
        let uses = rules.iter().fold(0, |uses, rule| uses | rule.condition.uses);
        let only_rerolls_failures =
            matches!(lines[..], [it] if it.action == Some(true) && needs(it, Fact::Failed, true));
        Self { is_steady: only_rerolls_failures && uses & CHANGED_BY_A_REROLL == 0, rules, uses }
    }
}

impl Choices {
    fn new(duel: &Duel, place: usize, pairings: &[Pairing], is_opening: bool) -> Self {
        let (side, tactics) = (&duel.sides[place], &duel.tactics);
        let is_legal = |tactic: usize| !is_opening || tactics.clashes[NONE][tactic].is_legal;
        let among = |wanted: &dyn Fn(usize) -> bool| {
            let pairings = (0..pairings.len())
                .filter(|pairing| is_legal(pairings[*pairing].tactic) && wanted(pairings[*pairing].tactic));
            Some(Offer { pairings: pairings.collect(), boost: None }).filter(|offer| !offer.pairings.is_empty())
        };
        let named = |tactic: usize, boosted: bool| {
            let boost = tactics.rules[tactic].boost.filter(|_| boosted && side.may_boost).map(|boost| boost.bonus.0);
            among(&|it| it == tactic && boost.is_some() == boosted).map(|offer| Offer { boost, ..offer })
        };
        let best = among(&|_| true);
        let mut biases = Vec::from_iter(tactics.biases.into_iter().filter(|bias| *bias > 0));
        sort_by_key(&mut biases, |bias| -bias);
        biases.dedup();
        let rule = |line: &Line<Action>| {
            let deed = match line.action {
                Action::Best => best.as_ref().map(|_| Deed::Best),
                Action::Any => best.as_ref().map(|_| Deed::Any),
                Action::Tactic { tactic, boosted } => named(tactic, boosted).map(|it| Deed::Offer(it, Vec::new())),
                Action::Favoured => {
                    let mut offers = biases.iter().filter_map(|bias| among(&|it| tactics.biases[it] == *bias));
                    offers.next().map(|first| Deed::Offer(first, offers.collect()))
                }
                Action::GiveUp => (is_opening || side.may_concede).then_some(Deed::GiveUp),
            };
            Some(Rule::new(line, deed?, duel, place))
        };
        let checks = side.tactics.iter().flat_map(|it| [named(*it, false), named(*it, true)]).filter(Option::is_some);
        let lines = if is_opening { &side.policy.open } else { &side.policy.respond };
        Self {
            rules: lines.iter().filter_map(rule).collect(),
            any: checks.chain((!is_opening && side.may_concede).then_some(None)).collect(),
            best: best.unwrap_or(Offer { pairings: Vec::new(), boost: None }),
        }
    }
}

impl<A> Rule<A> {
    fn new<B>(line: &Line<B>, action: A, duel: &Duel, place: usize) -> Self {
        let condition = line.condition.given(&|fact| match Fact::ALL.get(fact) {
            Some(Fact::MyStart) => Some(duel.sides[place].start),
            Some(Fact::TheirStart) if !duel.is_multidirectional() => Some(duel.sides[1 - place].start),
            _ => None,
        });
        let (dice, rest) = (&duel.rules.dice, condition.rest.as_ref());
        let (with_edges, mut plain): (Vec<Range>, Vec<Range>) =
            condition.ranges.iter().partition(|it| it.fact == Fact::ChanceWithEdges as usize);
        // Lanes hold a chance as the number of totals that would succeed. These are the least and most in a range.
        let totals_within = |range: &Range, chance: &dyn Fn(i32) -> i32| {
            let below =
                |bound: i64| (dice.min..=dice.max + 1).filter(|it| i64::from(chance(*it)) < bound).count() as i32;
            (below(range.low.into()), below(i64::from(range.high) + 1) - 1)
        };
        for range in plain.iter_mut().filter(|it| it.fact == Fact::Chance as usize && !dice.is_d20) {
            (range.low, range.high) = totals_within(range, &|needed| dice.chance(needed));
        }
        let by_rolls = |range: &Range| {
            let ends: [_; SLOTS] =
                std::array::from_fn(|rolls| totals_within(range, &|needed| chance_in(dice, needed, rolls as i32)));
            (table(|rolls| ends[rolls].0), table(|rolls| ends[rolls].1))
        };
        let fine_rest = rest.filter(|rest| rest.uses() & fine_facts(duel) != 0);
        let reads_edges = condition.reads(Fact::ChanceWithEdges as usize);
        let from = if reads_edges { Fact::Chance.bit() | Fact::UsableEdges.bit() } else { 0 };
        let parts = with_edges.iter().copied().map(Expr::Within).chain(fine_rest.cloned());
        let fine = Some(Expr::join(Operator::And, parts.collect())).filter(|all| *all != Expr::Constant(1));
        let fine = fine.map(|expr| Fine {
            uses: expr.uses() | from,
            expr,
            with_edges: fine_rest.is_none().then(|| with_edges.iter().map(by_rolls).collect()),
        });
        let rest = rest.filter(|_| fine_rest.is_none()).cloned();
        let condition = Condition { ranges: plain, rest, uses: condition.uses | from };
        Self { action, number: line.number, condition, fine }
    }
}
