//! The moves tried in some duels, and what the outcomes say about the weights.
//!
//! Engines meet the decisions in different orders. So everything that is summed is first rounded to a whole number,
//! small enough that sums of them are exact.

use super::habits::{self, Habits};
use super::real::{Line, Real, WIDTH};
use super::scales::{ILLEGAL, Scales};
use super::{MOODS, Menu, OWN, SIGNS, TRAITS};
use crate::dice::Seed;
use fearless_simd::{Level, Simd, SimdBase, SimdFloat, dispatch, f32x16};

/// Only so many decisions of a duel are learnt from, which bounds the memory.
const DECISIONS_A_DUEL: u32 = 1_000;
/// How much of a decision's worth comes from what followed the side's next one, and not from its prospects then.
const CARRY: f32 = 0.85;
/// Straying shows it positions that only a sly rival would lead it to. But it blurs a lesson, so it does so in full only
/// where duels are short enough for a lesson to have plenty.
const CURIOSITY: f32 = 0.008;
const PLENTY: f32 = 3_000.0;
/// Signs and surprises are rounded to these parts of 1. No product of two is above 2^17, so 128 add up exactly.
const SIGN_PARTS: f32 = 64.0;
const SURPRISE_PARTS: f32 = 128.0;
const SLOPE_PARTS: f32 = 512.0;
const PAGES_A_SUM: usize = 128;
/// So many pages are summed in registers, since storing a sum costs more than working it out.
const GROUP: usize = 4;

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
    /// How many surprises have been worked out: a measure of time on any machine.
    pub work: u64,
    /// Every legal move is tried at least so often for each time that the heaviest is.
    curiosity: f32,
    habits: Habits,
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
        let (books, habits) = (menus.iter().map(book).collect(), Habits::new(menus));
        Self {
            seed: Seed::new(0),
            sides,
            books,
            order: Vec::new(),
            decisions: Vec::new(),
            work: 0,
            curiosity: 0.0,
            habits,
        }
    }

    /// Makes ready for a block of so many duels.
    pub fn begin(&mut self, seed: Seed, duels: usize) {
        let plenty = (duels as f32 / PLENTY).min(1.0);
        (self.seed, self.curiosity) = (seed, CURIOSITY * plenty * plenty);
        self.decisions.resize(duels, 0);
        self.habits.deal(seed, duels);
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
        let (zero, curiosity) = (scales.all(0.0), scales.all(self.curiosity));
        let (habits, mut total, mut is_swayed) = (zero.load(&self.habits.of(duels)), zero, zero);
        for ([.., weight], habit) in scales.kept.iter_mut().zip(&self.habits.of_moves[menu]) {
            // Near enough to e^x, with no call to a library whose last bit may differ.
            let root = (zero.load(&weight.0) - scales.heaviest) * (1.0 / 32.0) + 1.0;
            let mut odds = root.if_above(zero.all(0.5), root, zero);
            for _ in 0..5 {
                odds = odds * odds;
            }
            let off = habits - *habit;
            let least = (off * off).if_above(zero, curiosity, zero.all(habits::ODDS));
            odds = zero.load(&weight.0).if_above(zero.all(ILLEGAL), odds.most(least), odds);
            is_swayed = is_swayed.most(odds.reaches(zero.all(habits::ODDS)));
            odds.store(&mut weight.0);
            total = total + odds;
        }
        let Some((page, row, lucks, noted)) = self.make_room(menu, duels, size_of::<R>() > size_of::<f32>()) else {
            return scales.chosen;
        };
        let (noted, share) = (zero.load(&noted), zero.all(1.0) / total);
        let (mut left, mut tried, mut place) = (zero.load(&lucks) * total, scales.chosen, zero);
        for [.., odds] in scales.kept.iter() {
            let odds = zero.load(&odds.0);
            tried = (left * odds * noted).if_above(zero, place, tried);
            (left, place) = (left - odds, place + 1.0);
        }
        // A move made from habit is there for the rival to learn from.
        let teaches = noted * is_swayed.not();
        let (mut means, mut taken, mut off) = ([zero; TRAITS], [zero; TRAITS], tried);
        for (kept, own) in scales.kept.iter().zip(page[SIGNS + TRAITS..].as_chunks_mut::<OWN>().0) {
            let (chance, is_tried) = (zero.load(&kept[TRAITS].0) * share, (off * off).above(zero).not());
            for each in 0..TRAITS {
                let value = zero.load(&kept[each].0);
                (means[each], taken[each]) = (means[each] + value * chance, taken[each] + value * is_tried);
            }
            for each in 0..OWN {
                teaches
                    .if_above(zero, (is_tried - chance) * zero.load(&kept[each].0), zero)
                    .store(&mut own[each].0[row..]);
            }
            off = off - 1.0;
        }
        for (line, mood) in page.iter_mut().zip(&scales.moods) {
            noted.if_above(zero, whole(*mood * SIGN_PARTS, 127.0), zero).store(&mut line.0[row..]);
        }
        for each in 0..TRAITS {
            noted.if_above(zero, whole(means[each] * SIGN_PARTS, 127.0), zero).store(&mut page[MOODS + each].0[row..]);
            teaches.if_above(zero, taken[each] - means[each], zero).store(&mut page[SIGNS + each].0[row..]);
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
        self.work += (duels.len() * (book.page_length - SIGNS)) as u64;
        if self.order.len() == before {
            return None;
        }
        book.filled.truncate(page);
        book.filled.push((row + duels.len()) as u8);
        let end = (page + 1) * book.page_length;
        book.lines.resize(book.lines.len().max(end), Line::default());
        let lines = &mut book.lines[end - book.page_length..end];
        if row == 0 && !is_whole_page {
            lines.fill(Line::default());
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
            dispatch!(level, simd => book.judge(simd, weights));
        }
        let sides = self.sides;
        let mut later = Vec::from_iter((0..self.decisions.len() * sides).map(|it| score(it / sides, it % sides)));
        let mut slopes = Vec::from_iter(self.books.iter().map(|_| Slopes::default()));
        for &(menu, place, duel) in self.order.iter().rev() {
            let (book, place) = (&mut self.books[menu as usize], place as usize);
            let prospect = &mut book.lines[(place / WIDTH + 1) * book.page_length - 1].0[place % WIDTH];
            let later = &mut later[duel as usize * sides + book.side];
            let gain = *later - *prospect;
            (*later, *prospect) = (*prospect + CARRY * gain, gain);
            slopes[menu as usize].decisions += 1;
        }
        for (book, slopes) in self.books.iter().zip(&mut slopes).filter(|(book, _)| !book.filled.is_empty()) {
            dispatch!(level, simd => book.sum(simd, slopes, with_spreads));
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
    fn get<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, more: f32x16<S>) {
        self.0 = (self.get(more.simd) + more).to_array();
    }
}

/// Exact sums of whole numbers, a line of them at a time.
struct Sums {
    lines: Vec<Line>,
    totals: Vec<i64>,
}

impl Sums {
    fn new(count: usize) -> Self {
        Self { lines: vec![Line::default(); count], totals: vec![0; count] }
    }

    #[inline(never)]
    fn carry(&mut self) {
        for (line, total) in self.lines.iter_mut().zip(&mut self.totals) {
            *total += std::mem::take(&mut line.0).into_iter().map(|sum| sum as i32).sum::<i32>() as i64;
        }
    }

    fn in_parts(&self, parts: f32) -> Vec<f32> {
        self.totals.iter().map(|total| *total as f32 / parts).collect()
    }

    /// Adds, for each pair of lines in each of some pages, the product of the two, the later one first.
    #[inline(always)]
    fn add_pairs<S: Simd, const N: usize>(&mut self, simd: S, pages: &[[Line; N]; GROUP]) {
        for (row, sums) in self.lines.as_chunks_mut::<N>().0.iter_mut().enumerate() {
            let mut factors = [f32x16::splat(simd, 0.0); GROUP];
            for page in 0..GROUP {
                factors[page] = pages[page][row].get(simd);
            }
            add_products(&mut sums[..=row], factors, pages);
        }
    }
}

/// Adds to each sum the products of each page's factor and its line in the same place.
#[inline(always)]
fn add_products<S: Simd, const N: usize>(sums: &mut [Line], factors: [f32x16<S>; GROUP], pages: &[[Line; N]; GROUP]) {
    let simd = factors[0].simd;
    for (place, sum) in sums.iter_mut().enumerate().take(N) {
        let mut products = factors[0] * pages[0][place].get(simd);
        for page in 1..GROUP {
            products += factors[page] * pages[page][place].get(simd);
        }
        sum.add(products);
    }
}

impl Book {
    /// Writes each decision's prospects, from 0 to 1, on its page's last line.
    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, weights: &[f32; SIGNS]) {
        for page in self.lines.chunks_exact_mut(self.page_length).take(self.filled.len()) {
            let mut sum = f32x16::splat(simd, 0.0);
            for (line, weight) in page.iter().zip(weights) {
                sum += line.get(simd) * (weight * (1.0 / SIGN_PARTS));
            }
            page[self.page_length - 1].0 = (sum * 0.5 / (sum * sum + 1.0).sqrt() + 0.5).to_array();
        }
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, slopes: &mut Slopes, with_spreads: bool) {
        let (owns, spread) = (self.page_length - SIGNS - TRAITS - 1, usize::from(with_spreads));
        let mut all = [TRAITS * MOODS, owns, spread * owns, SIGNS, spread * SIGNS * SIGNS, spread * TRAITS * TRAITS]
            .map(Sums::new);
        let (blank, zero) = (vec![Line::default(); self.page_length], f32x16::splat(simd, 0.0));
        let (mut its_signs, mut its_surprises) =
            ([[Line::default(); SIGNS]; GROUP], [[Line::default(); TRAITS]; GROUP]);
        for pages in self.lines[..self.filled.len() * self.page_length].chunks(PAGES_A_SUM * self.page_length) {
            let [shared, own, own_squares, prospects, signs, surprises] = &mut all;
            for group in pages.chunks(GROUP * self.page_length) {
                let (mut pages, mut gains, mut slopes) = ([&blank[..]; GROUP], [zero; GROUP], [zero; GROUP]);
                pages.iter_mut().zip(group.chunks(self.page_length)).for_each(|(place, page)| *place = page);
                for page in 0..GROUP {
                    gains[page] = pages[page][self.page_length - 1].get(simd) * SLOPE_PARTS;
                    slopes[page] = whole(gains[page], 1_023.0);
                    its_signs[page].copy_from_slice(&pages[page][..SIGNS]);
                }
                add_products(&mut prospects.lines, slopes, &its_signs);
                for (each, sums) in shared.lines.as_chunks_mut::<MOODS>().0.iter_mut().enumerate() {
                    for page in 0..GROUP {
                        slopes[page] = whole(gains[page] * pages[page][SIGNS + each].get(simd), 1_023.0);
                    }
                    add_products(sums, slopes, &its_signs);
                }
                for (each, sum) in own.lines.iter_mut().enumerate() {
                    let mut slope = zero;
                    for page in 0..GROUP {
                        slope += whole(gains[page] * pages[page][SIGNS + TRAITS + each].get(simd), 1_023.0);
                    }
                    sum.add(slope);
                }
                if with_spreads {
                    for (lines, page) in its_surprises.iter_mut().zip(pages) {
                        for (line, surprise) in lines.iter_mut().zip(&page[SIGNS..]) {
                            line.0 = whole(surprise.get(simd) * SURPRISE_PARTS, 362.0).to_array();
                        }
                        for (sum, surprise) in own_squares.lines.iter_mut().zip(&page[SIGNS + TRAITS..]) {
                            let surprise = whole(surprise.get(simd) * SURPRISE_PARTS, 362.0);
                            sum.add(surprise * surprise);
                        }
                    }
                    signs.add_pairs(simd, &its_signs);
                    surprises.add_pairs(simd, &its_surprises);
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
