//! Each node's surroundings, from the nearest outward: on the ring, and in the plane.

use std::hint::select_unpredictable;

use rand::RngExt;

use crate::base::random::Rng;
use crate::generate::ring::around;
use crate::graph::Node;

/// The `step`th nearest node on the ring, or `u` itself once all have been passed.
#[inline(always)]
pub fn on_ring(u: Node, step: usize, nodes: usize) -> Node {
    let distance = if step < nodes - 1 { 1 + step / 2 } else { 0 };
    around(u, select_unpredictable(step.is_multiple_of(2), distance, nodes - distance), nodes)
}

/// Nodes on a square grid, numbered along a Hilbert curve so that near numbers are near places.
pub struct Plane {
    side: i32,
    /// Each node's place, and which of the square's eight symmetries orders its equally near neighbours.
    places: Vec<([u16; 2], u8)>,
    occupants: Vec<Node>,
    /// Offsets, the shortest first.
    offsets: Vec<[i32; 2]>,
}

impl Plane {
    pub fn new(nodes: usize, rng: &mut Rng) -> Self {
        let side = (nodes - 1).isqrt() as i32 + 1;
        let mut plane =
            Self { side, places: Vec::with_capacity(nodes), occupants: vec![0; nodes], offsets: Vec::new() };
        plane.trace([0, 0], [side, 0], [0, side], rng);
        let most = (side - 1).min(12 + side / 5);
        let mut quadrant: Vec<_> = (1..=most).flat_map(|x| (0..=most).map(move |y| [x, y])).collect();
        quadrant.sort_by_key(|[x, y]| x * x + y * y);
        plane.offsets.extend(quadrant.into_iter().flat_map(|[x, y]| [[x, y], [-y, x], [y, -x], [-x, -y]]));
        plane
    }

    /// Numbers the rectangle with these two sides from `corner`, ending at the far end of the first side.
    fn trace(&mut self, corner: [i32; 2], along: [i32; 2], across: [i32; 2], rng: &mut Rng) {
        let plus = |a: [i32; 2], b: [i32; 2], times: i32| [a[0] + times * b[0], a[1] + times * b[1]];
        let (length, width) = ((along[0] + along[1]).abs(), (across[0] + across[1]).abs());
        let (forward, up) = (along.map(i32::signum), across.map(i32::signum));
        if length <= 1 || width <= 1 {
            for step in 0..length * width {
                let [x, y] = plus(corner, if width == 1 { forward } else { up }, step);
                if let Some(occupant) = self.occupants.get_mut((y * self.side + x) as usize) {
                    *occupant = self.places.len() as Node;
                    self.places.push(([x as u16, y as u16], rng.random()));
                }
            }
            return;
        }
        let (half, low) = (along.map(|side| side / 2), across.map(|side| side / 2));
        if 2 * length > 3 * width {
            self.trace(corner, half, across, rng);
            return self.trace(plus(corner, half, 1), plus(along, half, -1), across, rng);
        }
        self.trace(corner, low, half, rng);
        self.trace(plus(corner, low, 1), along, plus(across, low, -1), rng);
        let turn = plus(plus(corner, forward, length - 1), up, width / 2 - 1);
        self.trace(turn, low.map(|side| -side), plus(half, along, -1), rng);
    }

    /// The node at `u`'s `step`th nearest place, or `u` itself where there is none.
    #[inline(always)]
    pub fn at(&self, u: Node, step: usize) -> Node {
        let (&[a, b], ([x, y], turn)) = (self.offsets.get(step).unwrap_or(&[0, 0]), self.places[u as usize]);
        let (a, b) = select_unpredictable(turn & 1 == 0, (a, b), (b, a));
        let (x, y) = (i32::from(x) + a * (i32::from(turn & 2) - 1), i32::from(y) + b * (i32::from(turn >> 1 & 2) - 1));
        let inside = (0..self.side).contains(&x) && y >= 0;
        *self.occupants.get((y * self.side + x) as usize).filter(|_| inside).unwrap_or(&u)
    }
}
