//! `cueframe photo`: turns pictures of a table into scenes.

use std::io::Read;
use std::path::{Path, PathBuf};

use cueframe_formats::game::game_named;
use cueframe_formats::photo::{Photo, read_picture};
use cueframe_formats::tracks::flags::corners;
use cueframe_formats::{FileError, Problem};
use cueframe_game_logic::{GameKind, TableSpec};
use cueframe_vision::Picture;
use glam::DVec2;

use super::Failure;
use super::console::Console;

const EXAMPLES: &str = "\
Examples:
  cueframe photo table.jpg --table pool-9ft > position.json
  cueframe photo table.jpg --game 9-ball | cueframe plan - --game 9-ball
  cueframe photo dark.png --game snooker --corners 742,210,1178,210,1510,930,410,930";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// JPEG, PNG or WebP files; `-` is standard input
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// The game whose balls are looked for, on its usual table unless --table names another
    #[arg(long, value_parser = game_named)]
    game: Option<GameKind>,
    /// The pixels at which the cushions' noses meet, in any order, in place of those found
    #[arg(long, value_name = "U,V,U,V,U,V,U,V", value_parser = corners)]
    #[arg(allow_hyphen_values = true)]
    corners: Option<[DVec2; 4]>,
}

#[derive(Debug, thiserror::Error)]
#[error("a picture does not tell a table's size; give --table, such as pool-9ft, or --game")]
struct NoTableNamed;

pub(super) fn run(
    options: &Options,
    table: Option<TableSpec>,
    mut stdin: Box<dyn Read + '_>,
    console: &mut Console,
) -> Result<(), Failure> {
    let usual = || options.game.map(|game| TableSpec::of_preset(game.preset()));
    let table = table.or_else(usual).ok_or(Failure::Arguments(NoTableNamed.into()))?;
    let family = options.game.map(GameKind::family);
    for (done, path) in options.pictures.iter().enumerate() {
        if options.pictures.len() > 1 {
            console.show_task("reading pictures", done, options.pictures.len());
        }
        let (name, picture) = if path == Path::new("-") {
            ("standard input".to_owned(), read_picture(&mut stdin))
        } else {
            (path.display().to_string(), open(path))
        };
        match picture.and_then(|it| Photo::read(&it, &table, family, options.corners)) {
            Ok(photo) => {
                photo.doubts().iter().for_each(|doubt| console.warn(&doubt.in_file(&name)));
                console.reply(|out| photo.write(out, Some(&name)))?;
            }
            Err(problem) => console.refuse(&name, &problem)?,
        }
    }
    Ok(())
}

fn open(path: &Path) -> Result<Picture, Problem> {
    read_picture(std::fs::File::open(path).map_err(FileError::from)?)
}
