//! Tables of figures, for a terminal.

use comfy_table::{CellAlignment, Table, presets};

/// All but the first `labels` columns are aligned right.
pub(crate) fn format_table(header: &[&str], rows: Vec<Vec<String>>, labels: usize) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for column in table.column_iter_mut().skip(labels) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}
