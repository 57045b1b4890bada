use super::keys;
use retort_engine::game::{Outline, Side};
use retort_engine::stats::figure::{count, counted, interval, mean, percent, rate, rounded};
use retort_findings::{Cell, Section, Table, row};
use retort_language::english::plural;
use retort_language::script::MEASURED;
use retort_play::solve::{EXACT, Mix, Rates};
use retort_questions::solve::{BestReply, Solved};
use retort_questions::trial::Tried;

/// How many kinds of mistake are shown for a side.
const MISTAKES: usize = 4;

pub fn sections(outline: &Outline, solved: &Solved) -> Vec<Section> {
    let Solved { rates, scripted, replies, mixes, .. } = solved;
    let (mut sections, own) = (vec![rates_section(outline, solved)], scripted.as_ref().unwrap_or(rates));
    sections.extend((!mixes.is_empty()).then(|| mixes_section(outline, mixes)));
    sections.extend(replies.iter().map(|best| given_away(outline, own, best)));
    sections.extend(scripted.iter().filter(|_| replies.is_empty()).map(|it| beside_policies(outline, it)));
    sections
}

/// A solved share, without the digits that are past the solver's exactness.
fn exact(share: f64, decimals: usize) -> String {
    percent(if share.min(1.0 - share) <= 2.0 * EXACT { share.round() } else { share }, decimals)
}

/// "20.7039%", or "14.1% to 17.3%" rounded outwards.
fn bounds_in_words([low, high]: [f64; 2]) -> String {
    if high - low <= 2.0 * EXACT {
        return exact(low, 4);
    }
    let decimals = (1..7).find(|decimals| (high - low) * 10_f64.powi(*decimals) >= 0.1).unwrap_or(7);
    let (scale, decimals) = (10_f64.powi(decimals + 2), decimals as usize);
    let [low, high] = [(low * scale).floor(), (high * scale).ceil()].map(|end| percent(end / scale, decimals));
    format!("{low} to {high}")
}

fn rates_section(outline: &Outline, solved: &Solved) -> Section {
    let Solved { optimal, limits, rates, shares, grade, gains, .. } = solved;
    let mut section = Section::new("Win rates");
    let mut shown = Table::new(["side", "plays", "wins"]);
    let columns = ["side", "win_low", "win_high", "mean_length", "mean_grade", "score_low", "score_high"];
    let mut data = Table::named("solve", columns);
    let length = shares.as_ref().map(|shares| shares.mean_length);
    let mean_grade = shares.as_ref().and_then(|shares| shares.mean_grade(outline));
    for (place, (side, wins)) in outline.sides.iter().zip(&rates.wins).enumerate() {
        let plays = if optimal.contains(&place) { "at best" } else { &side.policy };
        shown.push(row![&side.name, plays, Cell::Figure(bounds_in_words(*wins))]);
        let [low, high] = rates.scores[place];
        data.push(row![&side.key, wins[0], wins[1], length, mean_grade, low, high]);
    }
    section.text(verdict(outline, solved));
    for Tried { side, change, variant, .. } in gains.tried.iter().filter(|tried| tried.together.low > 0.0) {
        let Side { name, policy, .. } = &outline.sides[*side];
        let wins = percent(variant.value, 0);
        section.text(format!("With skilled play in place of `{policy}`, {name} would win about {wins}."));
        section.add(keys::change(outline, &change.to));
    }
    section.shown(shown).data(data);
    if outline.sides.len() == 2 && !optimal.is_empty() && outline.hides_choices {
        let (name, score) = (&outline.sides[optimal[0]].name, bounds_in_words(rates.scores[optimal[0]]));
        section.text(format!("Counting a tie as half a win, {name} scores {score}."));
    }
    if let Some(shares) = shares {
        super::grades::exact(outline, shares, &mut section);
    }
    if let Some(([low, high], scripted)) = grade {
        let best = if high - low < 1e-6 { rounded(*low, 4) } else { format!("from {low:.4} to {high:.4}") };
        let side = &outline.sides[optimal[0]];
        let beside =
            scripted.map_or_else(String::new, |mean| format!(" With `{}` it is {}.", side.policy, rounded(mean, 4)));
        section.text(format!("{} plays for the best mean grade, which is {best}.{beside}", side.name));
    }
    if rates.is_exact() {
        section.text(format!("These are exact, from {}.", counted(rates.states, "state")));
        let drawn = 2.0 * (rates.scores[0][0] - rates.wins[0][0]);
        if drawn > 1e-6 {
            let half = if optimal.is_empty() { "" } else { " For a side at its best, that counts a half." };
            section.text(format!("In {} it is a tie or unfinished.{half}", exact(drawn, 4)));
        }
    } else {
        let (states, megabytes) = (counted(limits.states, "state"), count(limits.bytes as u64 / 1_000_000));
        section.warning(format!(
            "Not exact: the search stopped at its limit of {states} or {megabytes} MB. The table has true bounds, which the \
             win rates lie between."
        ));
        section.hint("Higher --states and --memory narrow the bounds.");
    }
    section
}

fn verdict(outline: &Outline, Solved { rates, optimal, estimate, .. }: &Solved) -> String {
    let (name, contest) = (&outline.sides[0].name, outline.contest);
    let Some(first) = estimate else {
        let [low, high] = rates.wins[0];
        let share = if high - low < 1e-5 { exact(low, 2) } else { bounds_in_words([low, high]) };
        return format!("{name} wins {share} of {}.", plural(contest));
    };
    let (rate, interval) = (rate(first.rate), interval(first.rate));
    let how = if optimal.is_empty() { "" } else { ", with the strong player standing in for best play" };
    format!(
        "{name} wins about {rate}: this {contest} is too large to solve exactly, so it was played out. That is from {}{how}; \
         the 95% interval is {interval}.",
        counted(first.duels, contest)
    )
}

fn mixes_section(outline: &Outline, mixes: &[Mix]) -> Section {
    let mut section = Section::new("Best play at the first secret choice");
    let mut shown = Table::new(["side", "move", "how often"]);
    let mut data = Table::named("mixes", ["choice", "position", "side", "move", "chance"]);
    for Mix { number, position, side, moves } in mixes {
        for (name, chance) in moves {
            data.push(row![number + 1, position.replace('\n', " "), &outline.sides[*side].key, name, *chance]);
            if *number == 0 {
                shown.push(row![&outline.sides[*side].name, name, Cell::Figure(exact(*chance, 2))]);
            }
        }
    }
    section.verbatim(&mixes[0].position).shown(shown).data(data);
    section.text("Another mix may do just as well. Those for the later choices are in mixes.csv.");
    section
}

fn beside_policies(outline: &Outline, scripted: &Rates) -> Section {
    let (mut section, mut table) = (Section::new("Under the policies"), Table::new(["side", "plays", "wins"]));
    for (side, wins) in outline.sides.iter().zip(&scripted.wins) {
        table.push(row![&side.name, &side.policy, Cell::Figure(bounds_in_words(*wins))]);
    }
    section.shown(table).hint("With --optimal for one side alone, it says what that side's policy gives away.");
    section
}

fn given_away(outline: &Outline, own: &Rates, reply: &BestReply) -> Section {
    let &BestReply { side, ref measured, rates: ref best, ref mistakes } = reply;
    let (it, contest, scripted) = (&outline.sides[side], outline.contest, measured.as_ref().unwrap_or(own));
    let policy = if measured.is_some() && it.lines.is_empty() { MEASURED } else { &it.policy };
    let mut section = Section::new(format!("What `{policy}` gives away for {}", it.name));
    let ([low, high], [best_low, best_high]) = (scripted.scores[side], best.scores[side]);
    let gap = [(best_low - high).max(0.0), (best_high - low).max(0.0)];
    let mut data = Table::named(&format!("given_away_{}", side + 1), ["side", "policy", "low", "high"]);
    data.push(row![&it.key, policy, gap[0], gap[1]]);
    section.data(data);
    if !(best.is_exact() && scripted.is_exact()) {
        let (least, most) = ((gap[0] * 1e3).floor() / 10.0, (gap[1].min(1.0) * 1e3).ceil() / 10.0);
        section.text(format!("From {least:.1} to {most:.1} points: a quick search cannot say more."));
        section.hint(format!("Ask for a full one with --optimal {}", it.key));
        return section;
    } else if gap[0] <= 4.0 * EXACT {
        section.text("Nothing: no way of playing does better.");
        return section;
    }
    let has_ties = [scripted, best].iter().any(|it| it.scores[side][0] - it.wins[side][0] > 5e-5);
    let (verb, ties) =
        if has_ties { ("scores", ", counting a tie or an unfinished end as half a win") } else { ("wins", "") };
    let (points, own, at_best) = (gap[0] * 100.0, exact(low, 2), exact(best_low, 2));
    section.text(format!("{points:.2} points: it {verb} {own}, and the best reply {verb} {at_best}{ties}."));
    let Some(costliest) = mistakes.first() else { return section };
    let mut table = Table::new(["its choice", "the better choice", &format!("times per {contest}"), "points lost"]);
    for mistake in mistakes.iter().take(MISTAKES) {
        let figures = [mistake.often, mistake.cost * 100.0].map(|figure| Cell::Figure(format!("{figure:.2}")));
        table.push(row![&mistake.taken, &mistake.better, figures.to_vec()]);
    }
    section.shown(table).text(format!(
        "The cost of each decision is exact; how often it comes up is from a sample of {}. Here, for example, \
         choosing \"{}\" costs {} of win rate:",
        plural(contest),
        costliest.taken,
        mean(costliest.example_cost * 100.0, 1, "point")
    ));
    section.story(&costliest.example);
    section
}
