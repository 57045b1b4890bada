//! What is settled before the first die: which lines can be legal, what each would choose among, and what fits a lane.

use crate::verbal_duel::play::choose::chance_in;
use crate::verbal_duel::read::policy::{Action, Aim, fact};
use crate::verbal_duel::read::rules::TeamTurns;
use crate::verbal_duel::read::tactics::{Clash, NONE, SLOTS};
use crate::verbal_duel::rules::duel::{Duel, Side};
use retort_engine::lanes::{Table, Test};
use retort_language::script::{Condition, Line, Range};

/// How far values may go before one more turn could carry them out of a lane, and the rules as tables by tactic.
pub(super) struct Room {
    pub lowest_bonus: i32,
    /// Of the ante, a side's edges and the exchanges played.
    pub highest_count: i32,
    pub effects: Effects,
}

pub(super) struct Effects {
    pub ante_on_opening_conceded: Table,
    pub edge_on_opening_conceded: Table,
    pub penalty_when_conceded: Table,
    pub edges_on_win: Table,
    pub own_edges_on_win: Table,
    pub regain_on_win: Table,
    pub wins_at_once: Table,
    pub ante_at_once: Table,
    pub loss_on_failure: Table,
    pub penalty_on_failure: Table,
    pub penalty_margin: Table,
}

pub(super) struct Plan<'a> {
    /// By tactic, then member, so that the first of equals is the one that the rules prefer.
    pub voices: Vec<Voice>,
    /// The tactics whose success changes the ante, with that change and the one on winning, by standing tactic.
    pub stakes: Vec<(i32, Table, Table)>,
    pub open: Choices<'a>,
    pub respond: Choices<'a>,
    /// For a counter, and for an opener.
    pub reroll: [Rerolls<'a>; 2],
    pub target: Vec<Rule<'a, Aim>>,
    pub tie: Vec<Rule<'a, bool>>,
    pub can_boost: bool,
}

/// One member with one of her tactics.
pub(super) struct Voice {
    pub member: usize,
    pub tactic: usize,
    /// It is the tactic in the low four bits, and the member's place among its speakers above them.
    pub id: i32,
    /// By standing tactic.
    pub modifiers: Table,
}

/// The `open` or the `respond` list.
pub(super) struct Choices<'a> {
    pub rules: Vec<Rule<'a, Deed>>,
    /// A bit for each fact that its lines read.
    pub uses: u32,
    pub best: Offer,
    /// What `any` picks among. `None` is conceding.
    pub any: Vec<Option<Offer>>,
}

/// The lines of the `reroll` list that can hold of one kind of check.
pub(super) struct Rerolls<'a> {
    pub rules: Vec<Rule<'a, Option<bool>>>,
    pub uses: u32,
    /// There is one line, which rerolls failures for reasons that a reroll does not change: it need be asked only once.
    pub is_steady: bool,
}

/// A check by the best of some voices.
#[derive(Clone)]
pub(super) struct Offer {
    pub voices: Vec<usize>,
    pub boost: Option<i32>,
}

pub(super) enum Deed {
    Best,
    Offer(Offer),
    Any,
    GiveUp,
}

/// A line of a script.
pub(super) struct Rule<'a, A> {
    pub action: A,
    pub number: usize,
    pub when: When<'a>,
}

pub(super) struct When<'a> {
    pub condition: &'a Condition,
    pub test: Test,
    /// The test's ranges are all that there is.
    pub is_plain: bool,
    /// It does arithmetic on `chance_with_edges`, which no lane can hold.
    pub is_too_fine: bool,
    /// For each range of `chance_with_edges`, by the number of rolls: the least and the most faces that fall in it.
    pub with_edges: Vec<(Table, Table)>,
}

/// Every value must have been found to fit.
fn table(value: impl Fn(usize) -> i32) -> Table {
    std::array::from_fn(|tactic| value(tactic) as i8)
}

fn uses<A>(lines: &[Line<A>]) -> u32 {
    lines.iter().fold(0, |uses, line| uses | line.condition.uses)
}

impl Room {
    pub fn find(duel: &Duel, max: i32) -> Option<Self> {
        let takes_turns = duel.rules.team_turns == TeamTurns::Everyone && duel.sides.iter().any(|side| side.is_team);
        let may_tie = duel.sides.iter().filter(|side| !side.policy.tie.is_empty()).count() > 1;
        if takes_turns || (may_tie && duel.is_multidirectional()) {
            return None;
        }
        let (rules, tactics) = (&duel.rules, &duel.tactics.rules);
        let boost = |tactic: usize| tactics[tactic].boost.unwrap_or_default();
        let largest = |value: &dyn Fn(usize) -> i32| (0..SLOTS).map(|tactic| value(tactic).abs()).max().unwrap_or(0);
        let in_clashes = |value: fn(&Clash) -> i32| {
            largest(&|standing| largest(&|used| value(&duel.tactics.clashes[standing][used])))
        };
        let modifier = in_clashes(|clash| clash.modifier);
        let ante_effects = in_clashes(|clash| clash.ante_on_success)
            + in_clashes(|clash| clash.ante_on_win)
            + largest(&|it| tactics[it].ante_on_opening_conceded.0)
            + largest(&|it| boost(it).loss_on_failure.0 + boost(it).ante.0);
        let edge_effects = largest(&|it| tactics[it].edges_on_win.0 + tactics[it].own_edges_on_win.0);
        let backfire = largest(&|it| boost(it).penalty_on_failure.0);
        let others = largest(&|it| tactics[it].regain_on_win.0.max(boost(it).penalty_margin.0));
        let tables_fit =
            [modifier, ante_effects, edge_effects, backfire, others].iter().all(|value| *value <= i8::MAX.into());

        // A check's total lies within `swing` of a bonus; the roll needed is a difference of totals, give or take a d20.
        let swing = modifier + largest(&|it| boost(it).bonus.0) + rules.roleplay_bonus.0;
        let bonuses = duel
            .members
            .iter()
            .zip(&duel.start.members)
            .flat_map(|(member, state)| member.tactics.iter().map(|it| state.bonus[*it]));
        let (least, greatest) = (bonuses.clone().min().unwrap_or(0), bonuses.max().unwrap_or(0));
        let lowest_bonus = (greatest + 2 * swing + 23).max(swing + 2) - max + rules.repetition_penalty.0 + backfire;
        // A turn has a raise and an opening, each of which may be rewarded with an edge.
        let ante_growth = rules.opening_ante.0 + rules.raise_ante.0 + ante_effects;
        let highest_count = max - 3 - ante_growth.max(edge_effects + rules.concede_edges.0 + 2);
        let fits = |(side, state): (&Side, &crate::verbal_duel::rules::position::SideState)| {
            let ids_fit = side.speakers.iter().all(|members| members.len() * SLOTS <= 2 * (max as usize + 1));
            ids_fit && side.start < max && state.all_edges + side.preparation.wishes.len() as i32 <= highest_count
        };
        let bonuses_fit = lowest_bonus <= least && greatest + swing + 20 < max && rules.repetition_penalty.0 < max;
        let all_fit = tables_fit
            && bonuses_fit
            && duel.members.len() < max as usize
            && duel.sides.iter().zip(&duel.start.sides).all(fits);
        all_fit.then(|| Self {
            lowest_bonus,
            highest_count,
            effects: Effects {
                ante_on_opening_conceded: table(|it| tactics[it].ante_on_opening_conceded.0),
                edge_on_opening_conceded: table(|it| tactics[it].edge_on_opening_conceded.0.into()),
                penalty_when_conceded: table(|it| tactics[it].penalty_when_conceded.0.into()),
                edges_on_win: table(|it| tactics[it].edges_on_win.0),
                own_edges_on_win: table(|it| tactics[it].own_edges_on_win.0),
                regain_on_win: table(|it| tactics[it].regain_on_win.0),
                wins_at_once: table(|it| boost(it).wins_at_once.into()),
                ante_at_once: table(|it| boost(it).ante.0),
                loss_on_failure: table(|it| boost(it).loss_on_failure.0),
                penalty_on_failure: table(|it| boost(it).penalty_on_failure.0),
                penalty_margin: table(|it| boost(it).penalty_margin.0),
            },
        })
    }
}

pub(super) fn of_sides(duel: &Duel) -> Vec<Plan<'_>> {
    (0..duel.sides.len()).map(|side| Plan::new(duel, side)).collect()
}

impl<'a> Plan<'a> {
    fn new(duel: &'a Duel, place: usize) -> Self {
        let (side, clashes) = (&duel.sides[place], &duel.tactics.clashes);
        let (mut voices, mut stakes) = (Vec::new(), Vec::new());
        for &tactic in &side.tactics {
            for (rank, &member) in side.speakers[tactic].iter().enumerate() {
                let id = (rank * SLOTS + tactic) as i32;
                voices.push(Voice {
                    member,
                    tactic,
                    id,
                    modifiers: table(|standing| clashes[standing][tactic].modifier),
                });
            }
            let on_success = table(|standing| clashes[standing][tactic].ante_on_success);
            let on_win = table(|standing| clashes[standing][tactic].ante_on_win);
            if (on_success, on_win) != Default::default() {
                stakes.push((tactic as i32, on_success, on_win));
            }
        }
        let (open, respond) = (Choices::new(duel, place, &voices, true), Choices::new(duel, place, &voices, false));
        Self {
            can_boost: respond
                .rules
                .iter()
                .any(|rule| matches!(rule.action, Deed::Any | Deed::Offer(Offer { boost: Some(_), .. }))),
            reroll: [false, true].map(|is_opening| Rerolls::new(side, is_opening)),
            target: Rule::all(&side.policy.target),
            tie: Rule::all(&side.policy.tie),
            voices,
            stakes,
            open,
            respond,
        }
    }
}

impl<'a> Rerolls<'a> {
    fn new(side: &'a Side, is_opening: bool) -> Self {
        let needs = |line: &Line<_>, fact, value| {
            line.condition.ranges.iter().any(|it| it.fact == fact && (it.low > 0) == value)
        };
        let can_hold = |line: &&Line<_>| {
            side.may_reroll
                && !needs(line, fact::OPENING, !is_opening)
                && !(is_opening && needs(line, fact::FAILED, true))
        };
        let lines: Vec<_> = side.policy.reroll.iter().filter(can_hold).collect();
        let uses = lines.iter().fold(0, |uses, line| uses | line.condition.uses);
        let changing = [fact::ROLL, fact::USABLE_EDGES, fact::CHANCE_WITH_EDGES, fact::MY_EDGES];
        Self {
            is_steady: matches!(lines[..], [line] if line.action == Some(true) && needs(line, fact::FAILED, true))
                && changing.iter().all(|fact| uses >> fact & 1 == 0),
            rules: lines.iter().map(|line| Rule::new(line, line.action)).collect(),
            uses,
        }
    }
}

impl<'a> Choices<'a> {
    fn new(duel: &'a Duel, place: usize, voices: &[Voice], is_opening: bool) -> Self {
        let (side, tactics) = (&duel.sides[place], &duel.tactics);
        let is_legal = |tactic: usize| !is_opening || tactics.clashes[NONE][tactic].is_legal;
        let among = |wanted: &dyn Fn(usize) -> bool| {
            let voices =
                (0..voices.len()).filter(|voice| is_legal(voices[*voice].tactic) && wanted(voices[*voice].tactic));
            Some(Offer { voices: voices.collect(), boost: None }).filter(|offer| !offer.voices.is_empty())
        };
        let named = |tactic: usize, boosted: bool| {
            let boost = tactics.rules[tactic].boost.filter(|_| boosted && side.may_boost).map(|boost| boost.bonus.0);
            among(&|it| it == tactic && boost.is_some() == boosted).map(|offer| Offer { boost, ..offer })
        };
        let best = among(&|_| true);
        let top_bias = side.tactics.iter().filter(|it| is_legal(**it)).map(|it| tactics.biases[*it]).fold(1, i32::max);
        let rule = |line: &'a Line<Action>| {
            let deed = match line.action {
                Action::Best => best.as_ref().map(|_| Deed::Best),
                Action::Any => best.as_ref().map(|_| Deed::Any),
                Action::Tactic { tactic, boosted } => named(tactic, boosted).map(Deed::Offer),
                Action::Favoured => among(&|it| tactics.biases[it] == top_bias).map(Deed::Offer),
                Action::GiveUp => (is_opening || side.may_concede).then_some(Deed::GiveUp),
            };
            Some(Rule::new(line, deed?))
        };
        let checks = side
            .tactics
            .iter()
            .flat_map(|tactic| [named(*tactic, false), named(*tactic, true)])
            .filter(Option::is_some);
        let lines = if is_opening { &side.policy.open } else { &side.policy.respond };
        Self {
            uses: uses(lines),
            rules: lines.iter().filter_map(rule).collect(),
            any: checks.chain((!is_opening && side.may_concede).then_some(None)).collect(),
            best: best.unwrap_or(Offer { voices: Vec::new(), boost: None }),
        }
    }
}

impl<'a, A> Rule<'a, A> {
    fn all(lines: &'a [Line<A>]) -> Vec<Self>
    where
        A: Copy,
    {
        lines.iter().map(|line| Self::new(line, line.action)).collect()
    }

    fn new<B>(line: &'a Line<B>, action: A) -> Self {
        let (condition, rest) = (&line.condition, line.condition.rest.as_ref());
        let (with_edges, plain): (Vec<Range>, Vec<Range>) =
            condition.ranges.iter().partition(|it| it.fact == fact::CHANCE_WITH_EDGES);
        let faces_within = |range: &Range| {
            let below = |rolls: usize, bound: i64| {
                (0..=20).filter(|faces| i64::from(chance_in(*faces, rolls as i32)) < bound).count() as i32
            };
            (table(|rolls| below(rolls, range.low.into())), table(|rolls| below(rolls, i64::from(range.high) + 1) - 1))
        };
        let when = When {
            condition,
            test: Test::new(plain, rest),
            is_plain: rest.is_none() && with_edges.is_empty(),
            is_too_fine: rest.is_some_and(|rest| rest.uses() >> fact::CHANCE_WITH_EDGES & 1 == 1),
            with_edges: with_edges.iter().map(faces_within).collect(),
        };
        Self { action, number: line.number, when }
    }
}
