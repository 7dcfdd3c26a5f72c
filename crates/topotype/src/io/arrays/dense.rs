//! A dense array: a matrix, a stack of matrices, or a list of edges.

use super::Naming;
use crate::graph::Labels;
use crate::io::ReadOptions;
use crate::io::builder::Builder;
use crate::io::grid::Grid;
use crate::io::ids::spelt;
use crate::io::limits::MAX_GRAPHS;
use crate::{Context, Error, Result, message, option, refuse};

/// An array as a stack of matrices.
pub struct Stack {
    cells: Vec<f64>,
    /// How many matrices, rows and columns there are.
    shape: [usize; 3],
    strides: [usize; 3],
    /// How many more turns would stack it along its program's usual axis. Series go by that, as their shape says nothing.
    turns: usize,
}

impl Stack {
    /// A cube that could be stacked either way is taken to be along its first axis, or with `last_axis` its last.
    pub fn new(cells: Vec<f64>, shape: &[usize], strides: &[usize], last_axis: bool) -> Result<Self> {
        let mut stack = match (shape, strides) {
            _ if cells.is_empty() => refuse!("the array of shape {shape:?} is empty"),
            (&[height, width], &[down, across]) => {
                return Ok(Self { cells, shape: [1, height, width], strides: [0, down, across], turns: 0 });
            }
            (&[a, b, c], &[x, y, z]) => Self { cells, shape: [a, b, c], strides: [x, y, z], turns: 0 },
            _ => refuse!("the array has the shape {shape:?}, and is neither a matrix nor a stack of them"),
        };
        let [first, second, last] = stack.shape;
        let is_along_last = match (first == second, second == last) {
            (true, true) => match (stack.is_symmetric([0, 1]), stack.is_symmetric([1, 2])) {
                (front, back) if front != back => front,
                _ => last_axis,
            },
            (false, false) => last_axis,
            (front_is_square, _) => front_is_square,
        };
        if is_along_last {
            stack.shape.rotate_right(1);
            stack.strides.rotate_right(1);
        }
        stack.turns = (3 + usize::from(last_axis) - usize::from(is_along_last)) % 3;
        Ok(stack)
    }

    /// Whether the first matrix along these axes of a cube is symmetric.
    fn is_symmetric(&self, axes: [usize; 2]) -> bool {
        let cell = |row: usize, column: usize| self.cells[row * self.strides[axes[0]] + column * self.strides[axes[1]]];
        !(0..self.shape[1]).any(|row| (0..row).any(|column| (cell(row, column) - cell(column, row)).abs() > 1e-6))
    }

    fn cell(&self, layer: usize, row: usize, column: usize) -> f64 {
        self.cells[layer * self.strides[0] + row * self.strides[1] + column * self.strides[2]]
    }

    /// Whether the first two columns are whole numbers, and no matrix of zeros and ones.
    fn starts_with_ids(&self) -> bool {
        let ends = || (0..self.shape[1]).flat_map(|row| [0, 1].map(|end| self.cell(0, row, end)));
        ends().all(|id| id.fract() == 0.0) && (self.cells.len() == 2 || ends().any(|id| id > 1.0))
    }

    /// Whether it lists edges, in which case it is turned to have one on each row.
    fn turn_to_edges(&mut self, options: &ReadOptions) -> Result<bool> {
        match self.shape {
            _ if options.two_mode => Ok(false),
            [_, 2, 2] => Ok(false),
            [1, _, 2] => Ok(self.starts_with_ids()),
            [1, 2, _] => {
                let turn = |stack: &mut Self| (stack.shape.swap(1, 2), stack.strides.swap(1, 2));
                turn(self);
                let are_edges = self.starts_with_ids();
                if !are_edges {
                    turn(self);
                }
                Ok(are_edges)
            }
            [1, rows, 3] if rows > 3 && self.starts_with_ids() => {
                if options.weight.is_some() && options.chosen_weight().is_none_or(|column| column == "3") {
                    return Ok(true);
                }
                let message = message!(
                    "the array has {rows} rows and 3 columns; give {} if each row is an edge and its weight, \
                     or {} if rows and columns are different kinds of node",
                    option("weight").set_to(3),
                    option("two_mode")
                );
                Err(Error::Ambiguous { message, options: vec!["weight", "two_mode"] })
            }
            _ => Ok(false),
        }
    }

    pub fn build(mut self, naming: &Naming, options: &ReadOptions, context: &Context) -> Result<Vec<Builder>> {
        if options.series {
            self.shape.rotate_right(self.turns);
            self.strides.rotate_right(self.turns);
        } else if self.turn_to_edges(options)? {
            return Ok(vec![self.edges(options, context)?]);
        }
        let [count, height, width] = self.shape;
        if count > MAX_GRAPHS {
            refuse!("the stack holds {count} matrices, and at most {MAX_GRAPHS} are read");
        }
        let two_mode = options.two_mode || options.two_mode_if_rectangular && height != width;
        let [rows, columns] = match naming.lists(height, width, two_mode) {
            [rows, columns] if options.series => [None, columns.or(rows.filter(|_| height == width))],
            lists => lists,
        };
        let numbers = |count| two_mode.then(|| spelt((naming.first..).take(count)));
        let labels =
            |list: Option<&(String, Labels)>, count| list.map(|list| list.1.clone()).or_else(|| numbers(count));
        context.map(0..count, |layer| {
            let places = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
            let mut grid = Grid { height, width, ..Grid::default() };
            grid.cells = places.map(|(row, column)| self.cell(layer, row, column)).collect();
            (grid.rows, grid.columns) = (labels(rows, height), labels(columns, width));
            let mut builder = grid.build(options, false)?;
            builder.count_from(naming.first);
            Naming::note([rows, columns], &mut builder);
            Ok(builder)
        })
    }

    fn edges(&self, options: &ReadOptions, context: &Context) -> Result<Builder> {
        let mut builder = Builder::new(options);
        builder.note("an array of edges");
        for row in 0..self.shape[1] {
            context.check_now_and_then(row, 1 << 16)?;
            let ends = [0, 1].map(|end| self.cell(0, row, end));
            if ends.iter().any(|id| id.abs() >= 2f64.powi(53)) {
                refuse!("edge {} has an id beyond 2^53; save the edges as text", row + 1);
            }
            let ends = ends.map(|id| builder.node(itoa::Buffer::new().format(id as i64)));
            builder.edge(ends, (self.shape[2] == 3).then(|| self.cell(0, row, 2)));
        }
        builder.order_by_number();
        Ok(builder)
    }
}
