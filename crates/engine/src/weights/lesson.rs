//! The moves tried in some duels, and what the outcomes say about the weights.
//!
//! Engines meet the decisions in different orders. So everything that is summed is first rounded to a whole number,
//! small enough that sums of them are exact.

use super::real::{Real, WIDTH};
use super::scales::Scales;
use super::{MOODS, MOST_MOVES, Menu, OWN, TRAITS};
use crate::dice::Seed;
use fearless_simd::{Level, dispatch};

/// What a decision's prospects are judged by: its moods, and the traits of its moves on average.
pub const SIGNS: usize = MOODS + TRAITS;
/// Only so many decisions of a duel are learnt from, which bounds the memory.
const DECISIONS_A_DUEL: u32 = 1_000;
/// How much of a decision's worth comes from what followed the side's next one, and not from its prospects then.
const CARRY: f32 = 0.8;
/// Signs and surprises are rounded to these parts of 1. No product of two is above 2^17, so 128 add up exactly.
const SIGN_PARTS: f32 = 64.0;
const SURPRISE_PARTS: f32 = 128.0;
const SLOPE_PARTS: f32 = 512.0;
const PAGES_A_SUM: usize = 128;

/// One value of each decision on a page.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([f32; WIDTH]);

/// A menu's decisions, sixteen to a page. A page has the signs; the surprise of each trait, which is how far the move
/// tried was from the average; that of each move's own traits; and the decisions' prospects, and later their gains.
struct Book {
    side: usize,
    lines: Vec<Line>,
    page_length: usize,
    /// How many decisions each page has.
    filled: Vec<u8>,
}

pub struct Lesson {
    seed: Seed,
    sides: usize,
    books: Vec<Book>,
    /// Every decision noted, each duel's in order: its menu, its place in the book, and its duel.
    order: Vec<(u32, u32, u32)>,
    /// By duel, how many decisions it has had.
    decisions: Vec<u32>,
    /// How many moves have been weighed, with some more for each decision: a measure of time on any machine.
    pub work: u64,
}

/// How a menu's weights should move, summed over its decisions.
#[derive(Default)]
pub struct Slopes {
    pub decisions: u64,
    /// By trait, then mood.
    pub shared: Vec<f32>,
    /// By move, then own trait; and the same of the squares of their surprises.
    pub own: Vec<f32>,
    pub own_squares: Vec<f32>,
    /// Of the weights that give the prospects, by sign.
    pub prospects: Vec<f32>,
    pub spreads: Option<Spreads>,
}

/// The sums of the products of each pair, by row and column.
pub struct Spreads {
    pub signs: Vec<f32>,
    pub surprises: Vec<f32>,
}

impl Lesson {
    pub fn new(menus: &[Menu], sides: usize) -> Self {
        let book = |menu: &Menu| Book {
            side: menu.side,
            lines: Vec::new(),
            page_length: SIGNS + TRAITS + OWN * menu.moves.len() + 1,
            filled: Vec::new(),
        };
        let books = menus.iter().map(book).collect();
        Self { seed: Seed::new(0), sides, books, order: Vec::new(), decisions: Vec::new(), work: 0 }
    }

    /// Makes ready for a block of so many duels.
    pub fn begin(&mut self, seed: Seed, duels: usize) {
        self.seed = seed;
        self.decisions.resize(duels, 0);
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        self.books.iter_mut().for_each(|book| book.filled.clear());
        self.order.clear();
        self.decisions.fill(0);
        self.work = 0;
    }

    /// For each of `duels`, picks a move by chance, the heavier the likelier, and notes it.
    #[inline(always)]
    pub(super) fn try_a_move<R: Real>(&mut self, menu: usize, duels: &[u32], scales: &mut Scales<R>) -> R {
        let (zero, kept) = (scales.all(0.0), &*scales.kept);
        let Some((page, row, lucks, noted)) = self.make_room(menu, duels, size_of::<R>() > size_of::<f32>()) else {
            return scales.chosen;
        };
        let (mut odds, mut total) = ([zero; MOST_MOVES], zero);
        for (odds, kept) in odds.iter_mut().zip(kept) {
            // Near enough to e^x, with no call to a library whose last bit may differ.
            *odds = ((zero.load(&kept[TRAITS]) - scales.heaviest) * (1.0 / 32.0) + 1.0).most(zero);
            *odds = odds.if_above(zero.all(0.5), *odds, zero);
            for _ in 0..5 {
                *odds = *odds * *odds;
            }
            total = total + *odds;
        }
        let (odds, noted, share) = (&odds[..kept.len()], zero.load(&noted), zero.all(1.0) / total);
        let (mut left, mut tried) = (zero.load(&lucks) * total, scales.chosen);
        for (place, odds) in odds.iter().enumerate() {
            tried = (left * *odds * noted).if_above(zero, zero.all(place as f32), tried);
            left = left - *odds;
        }
        let (mut means, mut taken) = ([zero; TRAITS], [zero; TRAITS]);
        for (place, (odds, kept)) in odds.iter().zip(kept).enumerate() {
            let (chance, off) = (*odds * share, tried - place as f32);
            let is_tried = (off * off).above(zero).not();
            for each in 0..TRAITS {
                let value = zero.load(&kept[each]);
                (means[each], taken[each]) = (means[each] + value * chance, taken[each] + value * is_tried);
            }
            for each in 0..OWN {
                let surprise = (is_tried - chance) * zero.load(&kept[each]);
                noted.if_above(zero, surprise, zero).store(&mut page[SIGNS + TRAITS + OWN * place + each].0[row..]);
            }
        }
        for (line, sign) in page.iter_mut().zip(scales.moods.iter().chain(&means)) {
            noted.if_above(zero, whole(*sign * SIGN_PARTS, 127.0), zero).store(&mut line.0[row..]);
        }
        for each in 0..TRAITS {
            noted.if_above(zero, taken[each] - means[each], zero).store(&mut page[SIGNS + each].0[row..]);
        }
        tried
    }

    /// The page and first row for some decisions, each one's luck, and whether it is noted; unless none is.
    #[inline(always)]
    #[expect(clippy::type_complexity, reason = "its one caller takes it apart")]
    fn make_room(
        &mut self,
        menu: usize,
        duels: &[u32],
        is_whole_page: bool,
    ) -> Option<(&mut [Line], usize, [f32; WIDTH], [f32; WIDTH])> {
        let book = &mut self.books[menu];
        let row = book.filled.last().filter(|_| !is_whole_page).map_or(0, |filled| usize::from(*filled) % WIDTH);
        let (page, before) = (book.filled.len() - usize::from(row > 0), self.order.len());
        let (mut lucks, mut noted) = ([0.0; WIDTH], [0.0; WIDTH]);
        for (place, &duel) in duels.iter().enumerate().take(WIDTH) {
            let decisions = &mut self.decisions[duel as usize];
            *decisions += 1;
            if *decisions <= DECISIONS_A_DUEL {
                (lucks[place], noted[place]) = (self.seed.share(duel, *decisions), 1.0);
                self.order.push((menu as u32, (page * WIDTH + row + place) as u32, duel));
            }
        }
        self.work += (duels.len() * (book.page_length - SIGNS)) as u64 / 2;
        if self.order.len() == before {
            return None;
        }
        book.filled.truncate(page);
        book.filled.push((row + duels.len()) as u8);
        let end = (page + 1) * book.page_length;
        book.lines.resize(book.lines.len().max(end), Line([0.0; WIDTH]));
        let lines = &mut book.lines[end - book.page_length..end];
        if row == 0 && !is_whole_page {
            lines.fill(Line([0.0; WIDTH]));
        }
        Some((lines, row, lucks, noted))
    }

    /// What the lesson teaches of each menu. `prospects` are each one's weights by sign, and `score` is what a duel
    /// gave a side.
    pub fn slopes(
        &mut self,
        prospects: &[[f32; SIGNS]],
        score: &dyn Fn(usize, usize) -> f32,
        with_spreads: bool,
    ) -> Vec<Slopes> {
        let level = Level::new();
        for (book, weights) in self.books.iter_mut().zip(prospects) {
            dispatch!(level, _ => book.judge(weights));
        }
        let sides = self.sides;
        let carry = std::env::var("CARRY").map_or(CARRY, |it| it.parse().unwrap());
        let mut later = Vec::from_iter((0..self.decisions.len() * sides).map(|it| score(it / sides, it % sides)));
        let mut slopes = Vec::from_iter(self.books.iter().map(|_| Slopes::default()));
        for &(menu, place, duel) in self.order.iter().rev() {
            let (book, place) = (&mut self.books[menu as usize], place as usize);
            let prospect = &mut book.lines[(place / WIDTH + 1) * book.page_length - 1].0[place % WIDTH];
            let later = &mut later[duel as usize * sides + book.side];
            let gain = *later - *prospect;
            (*later, *prospect) = (*prospect + carry * gain, gain);
            slopes[menu as usize].decisions += 1;
        }
        for (book, slopes) in self.books.iter().zip(&mut slopes).filter(|(book, _)| !book.filled.is_empty()) {
            dispatch!(level, _ => book.sum(slopes, with_spreads));
        }
        slopes
    }
}

/// The nearest whole number that is within `most` of 0.
#[inline(always)]
fn whole<R: Real>(value: R, most: f32) -> R {
    const NO_FRACTIONS: f32 = 12_582_912.0;
    (value.within(-most, most) + NO_FRACTIONS) - NO_FRACTIONS
}

impl Line {
    #[inline(always)]
    fn with(&self, other: &Self, each: impl Fn(f32, f32) -> f32) -> Self {
        let mut line = *self;
        for row in 0..WIDTH {
            line.0[row] = each(self.0[row], other.0[row]);
        }
        line
    }

    #[inline(always)]
    fn add(&mut self, one: &Self, other: &Self) {
        *self = self.with(&one.with(other, |one, other| one * other), |sum, product| sum + product);
    }
}

/// Exact sums of whole numbers, a line of them at a time.
struct Sums {
    lines: Vec<Line>,
    totals: Vec<i64>,
}

impl Sums {
    fn new(count: usize) -> Self {
        Self { lines: vec![Line([0.0; WIDTH]); count], totals: vec![0; count] }
    }

    #[inline(never)]
    fn carry(&mut self) {
        for (line, total) in self.lines.iter_mut().zip(&mut self.totals) {
            *total += std::mem::take(&mut line.0).into_iter().map(f64::from).sum::<f64>() as i64;
        }
    }

    fn in_parts(&self, parts: f32) -> Vec<f32> {
        self.totals.iter().map(|total| *total as f32 / parts).collect()
    }

    /// Adds the product of each pair of lines, the later one first.
    #[inline(always)]
    fn add_pairs(&mut self, lines: &[Line]) {
        for (place, (sums, one)) in self.lines.chunks_exact_mut(lines.len()).zip(lines).enumerate() {
            for (sum, other) in sums.iter_mut().zip(&lines[..=place]) {
                sum.add(one, other);
            }
        }
    }
}

impl Book {
    /// Writes each decision's prospects, from 0 to 1, on its page's last line.
    #[inline(always)]
    fn judge(&mut self, weights: &[f32; SIGNS]) {
        for page in self.lines.chunks_exact_mut(self.page_length).take(self.filled.len()) {
            let mut sum = Line([0.0; WIDTH]);
            for (line, weight) in page.iter().zip(weights) {
                sum.add(line, &Line([weight / SIGN_PARTS; WIDTH]));
            }
            page[self.page_length - 1] = sum.with(&sum, |sum, _| 0.5 + 0.5 * sum / (sum * sum + 1.0).sqrt());
        }
    }

    #[inline(always)]
    fn sum(&self, slopes: &mut Slopes, with_spreads: bool) {
        let (owns, pairs) =
            (self.page_length - SIGNS - TRAITS - 1, |count| if with_spreads { count * count } else { 0 });
        let mut all = [TRAITS * MOODS, owns, owns, SIGNS, pairs(SIGNS), pairs(TRAITS)].map(Sums::new);
        for pages in self.lines[..self.filled.len() * self.page_length].chunks(PAGES_A_SUM * self.page_length) {
            let [shared, own, own_squares, prospects, signs, surprises] = &mut all;
            for page in pages.chunks_exact(self.page_length) {
                let (gains, one) = (page[self.page_length - 1], Line([1.0; WIDTH]));
                let slope = |gain: f32, surprise: f32| whole(gain * surprise * SLOPE_PARTS, 1_023.0);
                let rounded = |surprise: f32, _| whole(surprise * SURPRISE_PARTS, 362.0);
                for (sums, surprise) in shared.lines.chunks_exact_mut(MOODS).zip(&page[SIGNS..]) {
                    let slope = gains.with(surprise, slope);
                    for (sum, mood) in sums.iter_mut().zip(page) {
                        sum.add(&slope, mood);
                    }
                }
                let sums = own.lines.iter_mut().zip(&mut own_squares.lines);
                for ((sum, squares), surprise) in sums.zip(&page[SIGNS + TRAITS..]) {
                    sum.add(&gains.with(surprise, slope), &one);
                    let surprise = surprise.with(&one, rounded);
                    squares.add(&surprise, &surprise);
                }
                let gains = gains.with(&one, slope);
                for (sum, sign) in prospects.lines.iter_mut().zip(page) {
                    sum.add(&gains, sign);
                }
                if with_spreads {
                    signs.add_pairs(&page[..SIGNS]);
                    let mut lines = [one; TRAITS];
                    for (line, surprise) in lines.iter_mut().zip(&page[SIGNS..]) {
                        *line = surprise.with(&one, rounded);
                    }
                    surprises.add_pairs(&lines);
                }
            }
            all.iter_mut().for_each(Sums::carry);
        }
        let [shared, own, own_squares, prospects, signs, surprises] = &all;
        slopes.shared = shared.in_parts(SLOPE_PARTS * SIGN_PARTS);
        slopes.own = own.in_parts(SLOPE_PARTS);
        slopes.own_squares = own_squares.in_parts(SURPRISE_PARTS * SURPRISE_PARTS);
        slopes.prospects = prospects.in_parts(SLOPE_PARTS * SIGN_PARTS);
        slopes.spreads = with_spreads.then(|| Spreads {
            signs: signs.in_parts(SIGN_PARTS * SIGN_PARTS),
            surprises: surprises.in_parts(SURPRISE_PARTS * SURPRISE_PARTS),
        });
    }
}
