use super::text::{harmless, shown};
use retort_findings::{Cell, Table};
use retort_language::{Error, Result};

pub fn render(table: &Table) -> Result<Vec<u8>> {
    write(table).map_err(|cause| Error::failure(format!("cannot make {}.csv: {cause}", table.name)))
}

fn write(table: &Table) -> csv::Result<Vec<u8>> {
    let field = |cell: &Cell| match cell {
        Cell::Text(text) | Cell::Figure(text) => never_a_formula(text),
        other => shown(other),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.columns.iter().map(|column| never_a_formula(column)))?;
    for row in &table.rows {
        writer.write_record(row.iter().map(field))?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// An apostrophe in front is how a spreadsheet is told that a cell is text.
fn never_a_formula(text: &str) -> String {
    let text = harmless(text);
    let is_number = text.strip_suffix('%').unwrap_or(&text).parse().is_ok_and(f64::is_finite);
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { format!("'{text}") } else { text }
}
