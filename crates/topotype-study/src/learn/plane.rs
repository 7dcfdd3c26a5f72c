//! A plane in which classes lie far apart: Fisher's first two discriminants.

use faer::{Mat, Side};

use super::examples::Examples;
use topotype::internal::algebra::{add_scaled, dot};

/// Stops a feature that is constant within each class from flattening every class.
const RIDGE: f64 = 0.005;

type Matrix = Vec<Vec<f64>>;

/// Each row's place in the plane. Features enter by their ranks, so that no long tail takes over.
pub fn discriminant_plane(examples: &Examples) -> Vec<[f64; 2]> {
    let rows = centred_ranks(examples);
    let [within, total] = covariances(examples, &rows);
    let [first, second] = widest_axes(&within, &total);
    rows.iter().map(|row| [dot(row, &first), dot(row, &second)]).collect()
}

/// The covariance of centred rows within their classes, and over all.
fn covariances(examples: &Examples, rows: &Matrix) -> [Matrix; 2] {
    let (width, labels, members) = (examples.width(), examples.labels(), examples.members(|_| true));
    let mut means = vec![vec![0.0; width]; examples.classes()];
    rows.iter().zip(labels).for_each(|(row, &c)| add_scaled(&mut means[c], 1.0 / members[c].len() as f64, row));
    let (mut within, mut total) = (vec![vec![0.0; width]; width], vec![vec![0.0; width]; width]);
    for (row, &class) in rows.iter().zip(labels) {
        let offset: Vec<f64> = row.iter().zip(&means[class]).map(|(x, mean)| x - mean).collect();
        for i in 0..width {
            add_scaled(&mut within[i], offset[i] / rows.len() as f64, &offset);
            add_scaled(&mut total[i], row[i] / rows.len() as f64, row);
        }
    }
    (0..width).for_each(|i| within[i][i] += RIDGE);
    [within, total]
}

/// The two axes with most spread over all for their spread within classes, which is 1 along each.
fn widest_axes(within: &Matrix, total: &Matrix) -> [Vec<f64>; 2] {
    let width = within.len();
    let [within, mut whitened] = [within, total].map(|rows| Mat::from_fn(width, width, |i, j| rows[i][j]));
    // With L Lᵀ the covariance within, the axes are L⁻ᵀ times the eigenvectors of L⁻¹ total L⁻ᵀ.
    let factor = within.llt(Side::Lower).expect("the ridge makes it definite");
    factor.L().solve_lower_triangular_in_place(whitened.as_mut());
    factor.L().solve_lower_triangular_in_place(whitened.transpose_mut());
    let mut axes = whitened.self_adjoint_eigen(Side::Lower).expect("ranks are finite").U().to_owned();
    factor.L().transpose().solve_upper_triangular_in_place(axes.as_mut());
    [1, 2].map(|rank| {
        let axis = axes.col_as_slice(width.saturating_sub(rank));
        // An eigenvector's sign is arbitrary. A fixed direction settles it, so that no machine mirrors the picture.
        let lean: f64 = (0..width).map(|i| (i as f64 + 1.0).sin() * dot(within.col_as_slice(i), axis)).sum();
        axis.iter().map(|x| x * lean.signum()).collect()
    })
}

/// The rows with each value replaced by its rank, from -1/2 to 1/2; ties share the middle one.
fn centred_ranks(examples: &Examples) -> Vec<Vec<f64>> {
    let count = examples.labels().len();
    let mut rows = vec![Vec::new(); count];
    for feature in 0..examples.width() {
        let mut below = 0;
        for tied in examples.sorted_by(feature).chunk_by(|a, b| a.0 == b.0) {
            let rank = (below as f64 + tied.len() as f64 / 2.0) / count as f64 - 0.5;
            tied.iter().for_each(|&(_, row)| rows[row as usize].push(rank));
            below += tied.len();
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_blobs_among_noise_stay_apart() {
        let examples = Examples::blobs(&[100, 100, 100], 12, 8.0, 1);
        let places = discriminant_plane(&examples);
        let centres: Vec<_> =
            places.chunks(100).map(|c| [0, 1].map(|a| c.iter().map(|p| p[a]).sum::<f64>() / 100.0)).collect();
        let strays = places.iter().zip(examples.labels()).filter(|&(&[x, y], &class)| {
            let distance = |[u, v]: [f64; 2]| (x - u).hypot(y - v);
            centres.iter().any(|&centre| distance(centre) < distance(centres[class]))
        });
        assert!(strays.count() < 6);
    }
}
