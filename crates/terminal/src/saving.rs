//! Saving a game or a study to a file, and asking first wherever that would lose something.

use std::io;
use std::path::Path;

use noughts_play::wording::count;
use noughts_rules::record::{
    Collection, Export, ExportError, Format, Loss, NodeId, ReadOptions, Record, Tree,
};

use crate::files::{self, shown};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Saving {
    Done(String),
    /// Nothing was written. Here are a question, and the word for yes.
    Asks(String, &'static str),
    Failed(String),
}

/// What there is to save.
#[derive(Clone, Copy)]
pub(crate) enum Work<'a> {
    Game(&'a Record),
    /// A tree, its cursor, and its index if it came from a file of several games.
    Study(&'a Tree, NodeId, Option<usize>),
}

impl Work<'_> {
    /// Writes psq for `.psq`, RenLib for `.lib`, a move list for `.txt`, and SGF for any other name.
    /// `is_agreed` says that the question of an earlier call was answered with yes.
    pub(crate) fn save(self, path: &Path, is_agreed: bool) -> Saving {
        let format = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "psq" => Format::Psq,
            Some(ending) if ending == "lib" => Format::RenLib,
            Some(ending) if ending == "txt" => Format::Moves,
            _ => Format::Sgf,
        };
        let mut export = match self.export(format) {
            Ok(export) => export,
            Err(error) => {
                return Saving::Failed(format!("Cannot save to {}: {error}.", shown(path)));
            }
        };
        let old = files::games(path).ok();
        let is_its_file =
            |old: &&Collection| format == Format::Sgf && old.format() == format && old.len() > 1;
        let place = old
            .as_ref()
            .filter(is_its_file)
            .and_then(|old| Some((old, self.place().filter(|&at| at < old.len())?)));
        let mut warnings = Vec::new();
        if let Some((old, index)) = place {
            export.bytes = match self {
                Work::Game(record) => old.to_sgf_with(index, &Tree::from(record)),
                Work::Study(tree, ..) => old.to_sgf_with(index, tree),
            }
            .into();
            warnings.push(format!("Only game {} of its {} changes.", index + 1, old.len()));
        } else if !is_agreed {
            warnings.extend(old.and_then(|old| overwritten(&old, &export)));
        }
        let game = export.dropped.pop_if(|loss| matches!(loss, Loss::Game(..)));
        let dropped = export.dropped_in_words().map(|words| format!("This format drops {words}."));
        let is_grave = export.is_too_large() || export.dropped.iter().any(is_written_work);
        warnings.extend(dropped.clone());
        warnings.extend(
            export.is_too_large().then(|| "It will be too large to load; .lib is smaller.".into()),
        );
        if is_grave && !is_agreed && !path.exists() {
            return Saving::Asks(format!("{} Save all the same?", warnings.join(" ")), "Save");
        }
        match write(path, &export.bytes, is_agreed, &warnings) {
            Saving::Done(mut message) => {
                message.extend(dropped.filter(|_| !is_agreed).map(|words| format!(" {words}")));
                if let Some(Loss::Game(shape, rule)) = game {
                    message += &format!(
                        " To load it, add --game {shape} --rule {rule}; .sgf needs neither."
                    );
                }
                Saving::Done(message)
            }
            other => other,
        }
    }

    fn export(self, format: Format) -> Result<Export, ExportError> {
        match self {
            Work::Game(record) => record.export(format),
            Work::Study(tree, cursor, _) => tree.export(format, cursor),
        }
    }

    fn place(self) -> Option<usize> {
        match self {
            Work::Game(record) => record.place(),
            Work::Study(.., place) => place,
        }
    }
}

/// Writes any file. The `warnings` go into the question whether to replace one.
pub(crate) fn write(path: &Path, bytes: &[u8], replace: bool, warnings: &[String]) -> Saving {
    let name = shown(path);
    match files::write(path, bytes, replace) {
        Ok(()) => Saving::Done(format!("Saved to {name}.")),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            let warnings: String = warnings.iter().flat_map(|it| [it, " "]).collect();
            Saving::Asks(format!("{name} exists. {warnings}Replace it?"), "Replace")
        }
        Err(error) => Saving::Failed(format!("Cannot save to {name}: {error}. Try another name.")),
    }
}

/// Whether someone wrote what is lost, as opposed to a game's just having it.
fn is_written_work(loss: &Loss) -> bool {
    matches!(
        loss,
        Loss::Comments | Loss::Judgements | Loss::Labels | Loss::LaterSetUps | Loss::Properties(_)
    )
}

/// What an `old` file holds that its replacement plainly lacks.
fn overwritten(old: &Collection, new: &Export) -> Option<String> {
    if old.len() > 1 {
        return Some(format!("Its {} would be lost.", count(old.len(), "game")));
    }
    let comments = |games: &Collection| {
        let tree = games.tree(0).ok()?;
        Some(tree.preorder().filter(|&node| tree.comment(node).is_some()).count())
    };
    let had = comments(old).filter(|&had| had > 0)?;
    let has =
        Collection::read(&new.bytes, ReadOptions::default()).ok().and_then(|new| comments(&new));
    (has < Some(had)).then(|| "It has comments that would be lost.".into())
}
