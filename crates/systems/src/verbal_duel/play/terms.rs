//! What `skilled` weighs in a verbal duel. Each kind of decision lists its facts in the order in which they are given.

use crate::verbal_duel::read::rules::{Boost, Reroll};
use crate::verbal_duel::rules::duel::Duel;
use retort_engine::weights::{Menu, Real, Scales, TRAITS, Terms};

/// A side's menus, in order.
#[derive(Clone, Copy)]
pub(crate) enum Decision {
    Respond,
    Open,
    Reroll,
    Target,
}

/// The facts of every exchange: both sides' determination, her general edges, the rival's general and all edges, the
/// most determination of anyone else, the ante once she has made her check, and what failing it would cost.
const OF_AN_EXCHANGE: usize = 8;
/// A lead over the rival's best answer counts for no more than this.
pub(crate) const MOST_LEAD: i32 = 20;

const OF_CHECKS: [(&str, f32); TRAITS] = [
    ("the tactic's own effects", 0.0),
    ("its chance of success", 1.0),
    ("the edges that back it", -1.0),
    ("sparing the general edges", 0.5),
    ("the determination at risk", -8.0),
    ("the risk of losing the duel", -2.0),
    ("being hard to answer", 1.0),
    ("what winning the exchange would take from the rival", 8.0),
    ("the chance to end the duel", 2.0),
    ("what losing the exchange later would cost", -4.0),
    ("the risk of losing the duel later in the exchange", -1.0),
    ("the pressure on the rival", 1.0),
    ("what a concession would cost the rival", 1.0),
    ("leaving the rival unable to concede", 0.0),
    ("its bonus against the rival's best answer", 1.0),
    ("ending the exchange", 0.0),
];

const OF_REROLLS: [(&str, f32); TRAITS] = {
    let mut traits = OF_CHECKS;
    traits[0] = ("the worth of an edge", -1.0);
    traits[2] = ("the worth of the last edge", 0.0);
    traits[14] = ("saving the check", 0.0);
    traits
};

const OF_TARGETS: [(&str, f32); TRAITS] = {
    let mut traits = [("who the target is", 0.0); TRAITS];
    traits[1] = ("how near the target is to being out", 1.0);
    traits[2] = ("how the target's determination compares", 0.0);
    traits[3] = ("the target's edges", -1.0);
    traits[4] = ("who is in the lead", 0.0);
    traits
};

impl Decision {
    pub fn of_check(is_opening: bool) -> Self {
        if is_opening { Self::Open } else { Self::Respond }
    }

    pub fn menu(self, side: usize) -> usize {
        4 * side + self as usize
    }
}

impl Duel {
    pub(crate) fn skilled_menus(&self, side: usize) -> [Menu; 4] {
        let key = &self.outline.sides[side].key;
        let menu =
            |list: &str, moves, traits, facts| Menu { side, name: format!("{key} {list}"), moves, traits, facts };
        let checks = |list, decision: Decision, giving_up: &str| {
            let (ploys, mut moves) = (&self.sides[side].repertoire[decision as usize], Vec::new());
            for ploy in ploys {
                let name = self.tactics.spoken(ploy.tactic);
                moves.push(name.clone());
                moves.extend(ploy.boost.map(|_| name + " boosted"));
            }
            let facts = OF_AN_EXCHANGE + 1 + 2 * ploys.len() + moves.len();
            menu(list, [moves, vec![giving_up.into()]].concat(), &OF_CHECKS, facts)
        };
        let sides = self.outline.sides.iter().map(|side| side.key.clone()).collect();
        [
            checks("respond", Decision::Respond, "conceding"),
            checks("open", Decision::Open, "resigning"),
            menu("reroll", vec!["keeping it".into(), "a reroll".into()], &OF_REROLLS, OF_AN_EXCHANGE + 6),
            menu("target", sides, &OF_TARGETS, 2 * self.sides.len()),
        ]
    }
}

/// What is at stake in the exchange, whatever the move.
struct Stakes<R> {
    mine: R,
    theirs: R,
    /// One point of determination, as a share of what each has left.
    my_point: R,
    their_point: R,
    general_edges: R,
    they_reroll: R,
    they_reroll_twice: R,
    ante: R,
    raise: f32,
    fail_cost: R,
}

/// One way for her check to go.
struct Prospect<R> {
    /// With every edge that fits spent on it.
    success: R,
    /// What she would lose by failing.
    loss: R,
    /// The result of a middling success, less the rival's best bonus against it.
    lead: R,
    /// Yes if success ends the exchange there and then.
    at_once: R,
    /// The ante if she succeeds, and what winning and a concession add to it.
    ante: R,
    on_win: f32,
    on_concession: f32,
}

impl<R: Real> Stakes<R> {
    /// Reads the exchange's facts and sets the moods. `lead` is the last mood: how her bonus compares.
    #[inline(always)]
    fn read(scales: &mut Scales<R>, duel: &Duel, lead: R) -> Self {
        let (one, zero) = (scales.all(1.0), scales.all(0.0));
        let (mine, theirs, general_edges) = (scales.fact(0).most(one), scales.fact(1).most(one), scales.fact(2));
        let (their_general, their_edges, others, ante) =
            (scales.fact(3), scales.fact(4), scales.fact(5), scales.fact(6));
        let their_backing = (their_general + their_edges) * 0.5;
        let (balance, danger) = ((mine - theirs) / (mine + theirs), mine.amount(4.0) * -2.0 + 1.0);
        scales.set_moods([
            balance * 2.0,
            danger,
            if duel.is_multidirectional() {
                others / (others + mine) * 2.0 - 1.0
            } else {
                theirs.amount(4.0) * -2.0 + 1.0
            },
            ante.amount(3.0) * 4.0 - 2.0,
            general_edges.amount(2.0) * 2.0 - 0.5,
            their_backing.amount(2.0) * 2.0 - 0.5,
            lead,
        ]);
        Self {
            mine,
            theirs,
            my_point: one / mine,
            their_point: one / theirs,
            general_edges,
            they_reroll: their_backing.least(one),
            they_reroll_twice: (their_backing - 1.0).most(zero).least(one),
            ante,
            raise: duel.rules.raise_ante.0 as f32,
            fail_cost: scales.fact(7),
        }
    }

    /// The traits that any way on has. The caller fills the first, and those that are about its edges and its bonus.
    #[inline(always)]
    fn traits(&self, it: &Prospect<R>) -> [R; TRAITS] {
        let (zero, fails, goes_on) = (self.mine.all(0.0), it.success.not(), it.success * it.at_once.not());
        let holds_once = (it.lead * 0.05).within(0.0, 1.0);
        let slips = holds_once.not();
        let holds = holds_once * (slips * self.they_reroll).not() * (slips * self.they_reroll_twice).not();
        let (wins, is_answered) = (goes_on * holds, goes_on * holds.not());
        let (won, conceded, lost_later) =
            (it.ante + (it.on_win + self.raise), it.ante + (it.on_win + it.on_concession), it.ante + 2.0 * self.raise);
        [
            zero,
            it.success,
            zero,
            zero,
            fails * (it.loss * self.my_point).within(0.0, 1.0),
            fails * it.loss.reaches(self.mine),
            wins,
            wins * (won * self.their_point).within(0.0, 1.0),
            wins * won.reaches(self.theirs),
            is_answered * (lost_later * self.my_point).within(0.0, 1.0),
            is_answered * lost_later.reaches(self.mine),
            goes_on * holds_once,
            goes_on * (conceded * self.their_point).within(0.0, 1.0),
            goes_on * conceded.reaches(self.theirs),
            zero,
            it.success * it.at_once,
        ]
    }
}

/// The chance that a roll or one of up to three rerolls succeeds.
#[inline(always)]
fn with_edges<R: Real>(once: R, edges: R) -> R {
    let (miss, one) = (once.not(), once.all(1.0));
    let more = edges.if_above(once.all(1.5), miss, one) * edges.if_above(once.all(2.5), miss, one);
    (miss * edges.if_above(once.all(0.5), miss, one) * more).not()
}

/// The mean face of a success with this chance, as on a d20.
#[inline(always)]
fn middling<R: Real>(once: R) -> R {
    once * -10.0 + 20.5
}

/// Opening or responding. After the exchange's facts come the cost of conceding, and for each ploy its lead over the
/// rival's best answer, its own edges, and its chance in twentieths, plain and then boosted; -1 if it is not legal.
pub(crate) struct Checks<'a> {
    pub duel: &'a Duel,
    pub side: usize,
    pub is_opening: bool,
}

impl Terms for Checks<'_> {
    #[inline(always)]
    fn weigh<R: Real>(&self, scales: &mut Scales<R>) {
        let side = &self.duel.sides[self.side];
        let (ploys, zero, one) = (&side.repertoire[usize::from(self.is_opening)], scales.all(0.0), scales.all(1.0));
        let (mut best_lead, mut place) = (scales.all(-MOST_LEAD as f32), OF_AN_EXCHANGE + 1);
        for ploy in ploys {
            best_lead = best_lead.most(scales.fact(place));
            place += 3 + usize::from(ploy.boost.is_some());
        }
        let stakes = Stakes::read(scales, self.duel, best_lead * 0.15);
        let (mut can_check, mut place) = (zero, OF_AN_EXCHANGE + 1);
        for ploy in ploys {
            let (lead, own_edges) = (scales.fact(place), scales.fact(place + 1));
            place += 2;
            for boost in [Some(&Boost::NONE), ploy.boost.as_ref()].into_iter().flatten() {
                let (chance, lead) = (scales.fact(place), lead + boost.bonus.0 as f32);
                let (once, is_legal) = (chance.most(zero) * 0.05, chance.reaches(zero));
                let success = with_edges(once, own_edges + stakes.general_edges);
                let mut traits = stakes.traits(&Prospect {
                    success,
                    loss: stakes.fail_cost + boost.loss_on_failure.0 as f32,
                    lead: lead + middling(once),
                    at_once: scales.all((boost.wins_at_once && !self.is_opening).into()),
                    ante: stakes.ante + ploy.on_success as f32,
                    on_win: ploy.on_win as f32,
                    on_concession: ploy.on_concession as f32,
                });
                let may_need_edge = if self.is_opening { scales.all(0.5) } else { once.not() };
                (traits[0], traits[2], traits[3]) = (one, success - once, own_edges.least(one) * may_need_edge);
                traits[14] = (lead - best_lead) * 0.125;
                // An opener cannot fail, so its second weight is for something else: how far its lead has worn down.
                traits[1] = if self.is_opening { lead * 0.125 } else { success };
                scales.offer(is_legal, traits);
                (can_check, place) = (can_check.most(is_legal), place + 1);
            }
        }
        let (cost, mut traits) = (scales.fact(OF_AN_EXCHANGE), [zero; TRAITS]);
        traits[4] = (cost * stakes.my_point).least(one);
        let is_free_to = if side.may_concede && !self.is_opening { stakes.mine.above(cost) } else { zero };
        scales.offer(is_free_to.most(can_check.not()), traits);
    }
}

/// Keeping a roll, or spending an edge. After the exchange's facts come the check's lead over the rival's best answer,
/// its own edges, its chance in twentieths, the roll or 0 if it has failed, whether success would win at once, and what
/// it would add to the ante.
pub(crate) struct Rerolls<'a>(pub &'a Duel);

impl Terms for Rerolls<'_> {
    #[inline(always)]
    fn weigh<R: Real>(&self, scales: &mut Scales<R>) {
        let (zero, one, first) = (scales.all(0.0), scales.all(1.0), OF_AN_EXCHANGE);
        let (lead, own_edges, once) = (scales.fact(first), scales.fact(first + 1), scales.fact(first + 2) * 0.05);
        let (roll, at_once) = (scales.fact(first + 3), scales.fact(first + 4));
        let stakes = Stakes::read(scales, self.0, lead * 0.15);
        let (holds, edges, ante) =
            (roll.above(zero), own_edges + stakes.general_edges, stakes.ante + scales.fact(first + 5));
        let kept = Prospect {
            success: holds,
            loss: stakes.fail_cost,
            lead: lead + roll,
            at_once,
            ante,
            on_win: 0.0,
            on_concession: 0.0,
        };
        scales.offer(one, stakes.traits(&kept));
        let is_safe = if self.0.rules.reroll == Reroll::Better { holds } else { zero };
        let success = with_edges(once, edges - 1.0).most(is_safe);
        let mut traits =
            stakes.traits(&Prospect { success, lead: lead + middling(once) + is_safe * roll * 0.25, ..kept });
        // Where the first reroll fails, more edges may follow it.
        traits[0] = once.not() * (edges - 1.0).least(one) + 1.0;
        (traits[2], traits[3], traits[14]) = (one / edges.most(one), own_edges.least(one), holds.not());
        scales.offer(one, traits);
    }
}

/// Whom to open against. Each side gives its determination, or 0 if it is not to be had; and its edges.
pub(crate) struct Targets {
    pub sides: usize,
    pub me: usize,
}

impl Terms for Targets {
    #[inline(always)]
    fn weigh<R: Real>(&self, scales: &mut Scales<R>) {
        let (zero, one, mine) = (scales.all(0.0), scales.all(1.0), scales.fact(2 * self.me).most(scales.all(1.0)));
        let mut most = zero;
        for side in (0..self.sides).filter(|side| *side != self.me) {
            most = most.most(scales.fact(2 * side));
        }
        let edges = scales.fact(2 * self.me + 1).amount(2.0);
        scales.set_moods([
            (mine - most) / (mine + most) * 2.0,
            mine.amount(4.0) * -2.0 + 1.0,
            edges,
            zero,
            zero,
            zero,
            zero,
        ]);
        for side in 0..self.sides {
            let (theirs, mut traits) = (scales.fact(2 * side), [zero; TRAITS]);
            (traits[0], traits[1], traits[2]) =
                (one, theirs.amount(4.0) * -2.0 + 1.0, (theirs - mine) / (theirs + mine));
            (traits[3], traits[4]) = (scales.fact(2 * side + 1).amount(2.0), theirs.reaches(most));
            scales.offer(if side == self.me { zero } else { theirs }, traits);
        }
    }
}
