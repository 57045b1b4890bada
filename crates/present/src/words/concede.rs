use super::plan;
use retort_engine::game::Outline;
use retort_findings::{Axis, Cell, Chart, HeatCell, Plot, Section, Table, Unit, row};
use retort_play::solve::Dilemma;
use retort_questions::concede::Guided;

/// A choice that is worth less than this hardly matters, and one that is worth `CLEAR` has the chart's full colour.
const SLIGHT: f64 = 0.01;
const CLEAR: f64 = 0.05;
const MARK: &str = "×";

/// The sentence with its chart, and the plan that it is part of, if that is of any use.
pub fn sections(outline: &Outline, guided: &Guided) -> Vec<Section> {
    let (planned, side, it) = (&guided.planned, guided.planned.plan.side, &guided.planned.from_measured);
    let columns = ["side", "measured", "script", "difference", "ci_low", "ci_high"];
    let mut data = Table::named(&format!("script_{}", side + 1), columns);
    data.push(row![&outline.sides[side].key, it.base.value, it.variant.value, it.difference]);
    let (rule, mut advice) = (plan::table(&format!("rule_{}", side + 1), outline, planned), advice(outline, guided));
    if is_indifferent(guided) && it.difference.low <= 0.0 {
        advice.data(data).data(rule);
        return vec![advice];
    }
    vec![advice, plan::section(outline, planned, [data, rule])]
}

fn is_indifferent(guided: &Guided) -> bool {
    guided.chart.rows.iter().flatten().all(|cell| lead(cell).abs() < SLIGHT / 100.0)
}

/// How much better it is to raise than to concede.
fn lead(cell: &Dilemma) -> f64 {
    cell.raise - cell.concede
}

fn rule_of_thumb(Guided { planned, .. }: &Guided) -> String {
    let lines = planned.plan.parts.iter().filter(|part| part.list == "respond").flat_map(|part| &part.lines);
    let said = Vec::from_iter(lines.enumerate().filter(|(_, line)| line.text.starts_with("concede")));
    let sentences = Vec::from_iter(said.iter().map(|(_, line)| plan::sentence(line))).join(" ");
    match said.last() {
        _ if planned.plan.usual.is_some() => plan::card(&planned.plan).concat().join(" "),
        None => "Never concede: no line on conceding is worth a place in the plan.".into(),
        Some((place, _)) if *place >= said.len() => format!("{sentences} The plan's earlier counters go first."),
        Some(_) => sentences,
    }
}

/// The rolls needed in the cells of a row that are wanted: "12 to 14, 17 or more".
fn needs(row: &[Dilemma], is_wanted: impl Fn(&Dilemma) -> bool) -> String {
    let out_of_reach = row[row.len() - 1].needed;
    let runs = row.chunk_by(|a, b| is_wanted(a) == is_wanted(b)).filter(|run| is_wanted(&run[0]));
    let runs = Vec::from_iter(runs.map(|run| match (run[0].needed, run[run.len() - 1].needed) {
        (first, _) if first == out_of_reach => format!("over {}", first - 1),
        (first, last) if last == out_of_reach => format!("{first} or more"),
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    }));
    if runs.is_empty() { "never".into() } else { runs.join(", ") }
}

fn advice(outline: &Outline, guided: &Guided) -> Section {
    let (chart, place) = (&guided.chart, guided.planned.plan.side);
    let (side, name) = (&outline.sides[place], format!("concede_{}", place + 1));
    let columns =
        ["side", "determination", "ante", "needed", "choice", "cost", "concede", "raise", "best_raise", "plan"];
    let mut data = Table::named(&name, columns);
    let mut shown =
        Table::new(["left", "ante", "the plan concedes at", "conceding gains a point at", "it gains at most"]);
    let choice = |concedes: bool| if concedes { "concede" } else { "raise" };
    for row in &chart.rows {
        let Dilemma { left, ante, .. } = row[0];
        for it in row {
            let figures = row![lead(it).abs(), it.concede, it.raise, &it.best_raise, choice(it.is_conceded)];
            data.push(row![&side.key, left, ante, it.needed, choice(lead(it) < 0.0), figures]);
        }
        let most = Cell::Figure(format!("{:.1}", row.iter().fold(0.0, |most, it| (-100.0 * lead(it)).max(most)).abs()));
        shown.push(row![left, ante, needs(row, |it| it.is_conceded), needs(row, |it| lead(it) <= -SLIGHT), most]);
    }
    let mut section = Section::new(format!("Concede or raise: {}", side.name));
    if is_indifferent(guided) {
        section.text(format!("It makes no difference what {} does: conceding and raising win as often.", side.name));
    } else {
        section.text(rule_of_thumb(guided));
        section.text(format!(
            "Below, {} faces {}'s {}, with starting edges and no penalties. It gives the rolls that the highest total \
             needs, and the points of win rate that conceding gains on the best raise, if she plays her best from then \
             on. {}",
            side.name,
            outline.sides[chart.rival].name,
            chart.tactic,
            if chart.is_exact { "They are exact." } else { "They are the strong player's estimates." }
        ));
        section.shown(shown);
    }
    let caption = format!(
        "Concede in the orange and raise in the blue; faint cells hardly matter. {MARK} marks where the plan concedes."
    );
    let title = format!("When should {} concede?", side.name);
    section.data(data).chart(Chart::new(&name, &title, &caption, heat(&chart.rows)));
    section
}

fn heat(rows: &[Vec<Dilemma>]) -> Plot {
    let cell = |it: &Dilemma| {
        Some(HeatCell { value: lead(it).clamp(-CLEAR, CLEAR), text: if it.is_conceded { MARK } else { "" }.into() })
    };
    let mut needs = Vec::from_iter(rows[0].iter().map(|cell| cell.needed.to_string()));
    needs.last_mut().into_iter().for_each(|out_of_reach| out_of_reach.push('+'));
    let labels = rows.iter().map(|row| format!("{} left, ante {}", row[0].left, row[0].ante));
    Plot::Heat {
        x: Axis::of_names("The roll that the highest total needs", needs),
        y: Axis::of_names("Determination left, and the ante before raising", labels.collect()),
        scale: Axis::new("What raising gains on conceding, in points, up to 5", Unit::Points),
        middle: 0.0,
        cells: rows.iter().map(|row| row.iter().map(cell).collect()).collect(),
    }
}
