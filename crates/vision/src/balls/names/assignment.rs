//! The cheapest way to give each row a column of its own, by the Hungarian method.

/// The column of each row. There must be at least as many columns as rows, and finite costs.
pub(super) fn assign(costs: &[Vec<f32>]) -> Vec<usize> {
    let columns = costs.first().map_or(0, Vec::len);
    let mut row_prices = vec![0.0; costs.len()];
    let mut column_prices = vec![0.0; columns];
    // The extra column holds the row that is being added.
    let mut holders: Vec<Option<usize>> = vec![None; columns + 1];
    for new_row in 0..costs.len() {
        holders[columns] = Some(new_row);
        let mut slacks = vec![f32::INFINITY; columns];
        let mut came_from = vec![columns; columns];
        let mut is_reached = vec![false; columns];
        let mut column = columns;
        // Grows a tree of tight pairs until it reaches a free column.
        while let Some(row) = holders[column] {
            for next in (0..columns).filter(|&next| !is_reached[next]) {
                let slack = costs[row][next] - row_prices[row] - column_prices[next];
                if slack < slacks[next] {
                    slacks[next] = slack;
                    came_from[next] = column;
                }
            }
            let open = (0..columns).filter(|&next| !is_reached[next]);
            let Some(nearest) = open.min_by(|&a, &b| slacks[a].total_cmp(&slacks[b])) else {
                break;
            };
            let step = slacks[nearest];
            row_prices[new_row] += step;
            for next in 0..columns {
                if let Some(holder) = holders[next].filter(|_| is_reached[next]) {
                    row_prices[holder] += step;
                    column_prices[next] -= step;
                } else {
                    slacks[next] -= step;
                }
            }
            is_reached[nearest] = true;
            column = nearest;
        }
        while column != columns {
            holders[column] = holders[came_from[column]];
            column = came_from[column];
        }
    }
    (0..costs.len())
        .filter_map(|row| holders.iter().position(|&holder| holder == Some(row)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::assign;

    #[test]
    fn no_other_assignment_is_cheaper() {
        for seed in 1..200_u32 {
            let cost =
                |row: u32, column: u32| ((seed * (row * 5 + column + 3).pow(3)) % 23) as f32 - 5.0;
            let costs: Vec<Vec<f32>> =
                (0..3).map(|row| (0..5).map(|column| cost(row, column)).collect()).collect();
            let total = |columns: &[usize]| (0..3).map(|row| costs[row][columns[row]]).sum::<f32>();
            let is_valid =
                |columns: &[usize]| (0..3).all(|row| columns[row] != columns[(row + 1) % 3]);
            let every = (0..125).map(|code| [code % 5, code / 5 % 5, code / 25]);
            let least = every
                .filter(|columns| is_valid(columns))
                .map(|columns| total(&columns))
                .fold(f32::MAX, f32::min);
            let found = assign(&costs);
            assert!(is_valid(&found));
            assert_eq!(total(&found), least, "{costs:?}");
        }
    }
}
