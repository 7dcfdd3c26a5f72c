//! Cytoscape's table of edges, which gives both ends in one name: `ann (knows) bo`.

use crate::Result;
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::table::Table;
use crate::io::table::rows::Row;

pub struct Columns {
    name: usize,
    interaction: usize,
}

impl Columns {
    pub fn find(table: &Table) -> Option<Self> {
        let header = &table.sample.first()?.cells;
        let column = |name: &str| header.iter().position(|cell| cell.trim_start_matches("shared ") == name);
        let columns = Self { name: column("name")?, interaction: column("interaction")? };
        columns.ends(table.sample.get(1)?).is_some().then_some(columns)
    }

    fn ends<'r>(&self, row: &'r Row) -> Option<[&'r str; 2]> {
        row.cell(self.name).split_once(&format!(" ({}) ", row.cell(self.interaction))).map(Into::into)
    }

    pub fn read(&self, table: &Table) -> Result<Builder> {
        let (source, mut builder) = (table.source, Builder::new(table.source.options));
        let weights = table.sample[0].cells.iter().position(|name| source.options.is_weight(name));
        builder.note("Cytoscape's edge table");
        table.visit(1, |row| {
            let Some(ends) = self.ends(row) else {
                malformed!(source, row.place, "the name {:?} is not `node (interaction) node`", row.cell(self.name))
            };
            let ends = ends.map(|id| builder.node(id));
            builder.relation(row.cell(self.interaction), None);
            builder.edge(ends, weights.map(|column| table.weight(row.cell(column), row)).transpose()?);
            Ok(())
        })?;
        Ok(builder)
    }
}
