//! Tracks as spreadsheets and trackers save them: a row for each ball in each frame, or a row for
//! each frame with two columns for each ball.

mod cell;
mod columns;

use std::borrow::Cow;
use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord};
use glam::DVec2;

use self::cell::{DecimalMark, is_missing};
use self::columns::{Columns, Places};
use super::{Listing, TableChoice};
use crate::calibrate::Point;
use crate::format::problem::{Problem, quoted};

/// In the order of trial: a comma can also be a decimal mark, and a space can be padding.
const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];

/// Whether `line` is a header, or the first row of a file without one.
pub(super) fn begins_with(line: &str) -> bool {
    layout_of(line).is_some()
}

/// Every shot, in the order of their first rows. A wrong row spoils only its own shot.
pub(super) fn read(bytes: &[u8]) -> Vec<Result<Listing, Problem>> {
    // What is not UTF-8 is a spreadsheet's export in a Western code page, as a rule.
    let legacy = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let text = std::str::from_utf8(bytes).map_or_else(legacy, Cow::Borrowed);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let found = (1..).zip(text.lines()).find_map(|(line, row)| Some((line, layout_of(row)?)));
    let Some((first_line, (delimiter, columns))) = found else {
        return vec![Err(columns::no_header(&text))];
    };
    let mut columns = match columns {
        Ok(columns) => columns,
        Err(cause) => return vec![Err(Problem::new(cause).on_line(first_line))],
    };
    let mut rows = rows(&text, delimiter);
    // Columns are taken in their usual order only if nothing says otherwise.
    let above = rows.iter().rfind(|(line, row)| *line < first_line && !is_aside(row));
    if let Some((line, row)) = above
        && !rows.iter().any(|(line, row)| *line == first_line && !columns::is_data(row))
        && row.iter().filter(|cell| !cell.is_empty()).count() == columns.count()
    {
        let text = text.lines().nth(*line as usize - 1).unwrap_or_default();
        return vec![Err(columns::no_header(text).on_line(*line))];
    }
    rows.retain(|(line, row)| *line >= first_line && !is_aside(row) && !columns.is_header(row));
    columns.forget_row_numbers(rows.iter().map(|(_, row)| row));
    let numbers = rows.iter().flat_map(|(_, row)| columns.numeric().filter_map(|n| row.get(n)));
    let sheet = Sheet { mark: DecimalMark::of(numbers, delimiter), columns };

    let (mut shots, mut index_of) = (Vec::new(), HashMap::new());
    let mut name = "";
    for (line, row) in &rows {
        // A sheet often names a shot on its first row only.
        name = given(row, sheet.columns.shot).unwrap_or(name);
        let index = *index_of.entry(name).or_insert_with(|| {
            let id = (!name.is_empty()).then(|| serde_json::Value::from(name).to_string());
            shots.push(Ok(Listing {
                id,
                line: *line,
                units: sheet.columns.units,
                ..Listing::default()
            }));
            shots.len() - 1
        });
        if let Ok(shot) = &mut shots[index]
            && let Err(problem) = sheet.add(shot, *line, row)
        {
            shots[index] = Err(problem.on_line(*line).in_record(shot.id.as_deref()));
        }
    }
    if shots.is_empty() {
        shots.push(Err(Problem::new("there are no rows under the header").on_line(first_line)));
    }
    shots
}

struct Sheet {
    columns: Columns,
    mark: DecimalMark,
}

impl Sheet {
    fn add(&self, shot: &mut Listing, line: u64, row: &StringRecord) -> Result<(), Problem> {
        let columns = &self.columns;
        if row.iter().skip(columns.count()).any(|cell| !cell.is_empty()) {
            let (found, wanted) = (row.len(), columns.count());
            let advice = "a decimal comma needs quotes, or `;` between the columns";
            return Err(Problem::new(format!(
                "it has {found} cells for {wanted} columns; {advice}"
            )));
        }
        if shot.table.is_none() {
            shot.table = given(row, columns.table).map(|name| TableChoice::Named(name.to_owned()));
        }
        if shot.cue.is_none() {
            shot.cue = given(row, columns.cue).map(str::to_owned);
        }
        match &columns.places {
            &Places::Long { ball, x, z } => {
                if row.len() <= ball.max(x).max(z).max(columns.time) {
                    let (found, wanted) = (row.len(), columns.count());
                    let cause =
                        format!("it has only {found} of the {wanted} cells; is it cut off?");
                    return Err(Problem::new(cause));
                }
                let Some(point) = self.point(row, [x, z])? else { return Ok(()) };
                let name = given(row, Some(ball)).ok_or_else(|| self.fault(ball, "it is empty"))?;
                shot.track(name)
                    .map_err(|cause| self.fault(ball, &cause))?
                    .rows
                    .push((line, point));
            }
            Places::Wide(balls) => {
                for (name, place) in balls {
                    let point = self.point(row, *place)?.map(|point| (line, point));
                    shot.track(name).map_err(Problem::new)?.rows.extend(point);
                }
            }
        }
        Ok(())
    }

    /// `None` for a frame in which the ball was not found.
    fn point(&self, row: &StringRecord, place: [usize; 2]) -> Result<Option<Point>, Problem> {
        let cell = |column: usize| row.get(column).unwrap_or_default();
        let wrong = |column: usize, wanted: &str| {
            self.fault(column, &format!("expected {wanted}; found {}", quoted(cell(column))))
        };
        let [x, z] = place.map(|column| match self.mark.number(cell(column)) {
            None if !is_missing(cell(column)) => Err(wrong(column, "a number")),
            number => Ok(number),
        });
        let (Some(x), Some(z)) = (x?, z?) else { return Ok(None) };
        let time = self.mark.time(cell(self.columns.time));
        let time =
            time.ok_or_else(|| wrong(self.columns.time, "a time such as 1.25 or 0:01.25"))?;
        Ok(Some(Point { time, place: DVec2::new(x, z) }))
    }

    fn fault(&self, column: usize, cause: &str) -> Problem {
        Problem::new(cause).in_field(self.columns.title(column))
    }
}

/// The delimiter and columns, if `line` is a header or a row that needs none.
fn layout_of(line: &str) -> Option<(u8, Result<Columns, String>)> {
    let line = line.trim_start_matches(['#', '\u{feff}']);
    let mut delimiters = DELIMITERS.into_iter().filter(|&each| line.contains(char::from(each)));
    delimiters
        .find_map(|delimiter| Some((delimiter, Columns::of(&rows(line, delimiter).first()?.1)?)))
}

/// Each row with its line, and its cells trimmed.
fn rows(text: &str, delimiter: u8) -> Vec<(u64, StringRecord)> {
    let split = |(number, line): (u64, &str)| {
        let cells: StringRecord = if delimiter == b' ' {
            line.split_whitespace().map(cell::bare).collect()
        } else if line.contains('"') {
            // A line at a time, so that a stray quote cannot swallow the rows after it.
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).buffer_capacity(line.len());
            let record = builder.from_reader(line.as_bytes()).into_records().next()?.ok()?;
            record.iter().map(cell::bare).collect()
        } else {
            line.split(char::from(delimiter)).map(cell::bare).collect()
        };
        Some((number, cells))
    };
    (1..).zip(text.lines()).filter_map(split).collect()
}

/// Whether a row is blank, a comment, a rule or a line of words, rather than data.
fn is_aside(row: &StringRecord) -> bool {
    let mut filled = row.iter().filter(|cell| !cell.is_empty());
    let Some(first) = filled.next() else { return true };
    let is_words = !first.starts_with(|c: char| c.is_ascii_digit()) && filled.next().is_none();
    let is_rule = row.as_slice().chars().all(|c| "-=:+".contains(c));
    let is_comment = ["# ", "//"].iter().any(|mark| first.starts_with(mark)) || first == "#";
    is_words || is_rule || is_comment
}

fn given(row: &StringRecord, column: Option<usize>) -> Option<&str> {
    row.get(column?).filter(|cell| !cell.is_empty())
}
