//! Studies. Each is a plain SGF file, with a small one beside it for the list and the cursor.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use noughts_play::study::Study;
use noughts_rules::printable;
use noughts_rules::record::Tree;
use serde::{Deserialize, Serialize};

use super::folder::{STUDIES, Store};
use crate::files::{self, write_atomically};

#[derive(Default, Serialize, Deserialize)]
struct Card {
    title: String,
    /// The cursor's place in preorder.
    cursor: usize,
}

/// A study in the data folder.
pub(crate) struct ListedStudy {
    name: String,
    pub(crate) title: String,
    cursor: usize,
}

/// A study that keeps itself in the store, from its first change on.
pub(crate) struct KeptStudy {
    pub(crate) study: Study,
    /// The name of its files, and when the SGF was written as far as we know.
    held_in: Option<(String, Option<SystemTime>)>,
}

impl From<Study> for KeptStudy {
    fn from(study: Study) -> KeptStudy {
        KeptStudy { study, held_in: None }
    }
}

impl KeptStudy {
    /// Writes the tree, and returns whether it is on disk. If another copy of the program has
    /// changed the file meanwhile, that stays, and this becomes a study of its own.
    pub(crate) fn keep(&mut self, store: &mut Store) -> bool {
        let _lock = store.lock();
        let own =
            self.held_in.clone().filter(|(name, written)| store.study_written(name) == *written);
        if own.is_none() && self.held_in.is_some() {
            store.notify("This study was changed in another window, so yours is kept as a copy.");
        }
        let name = own.map_or_else(|| format!("{:016x}", fastrand::u64(..)), |(name, _)| name);
        let sgf = self.study.tree().to_sgf();
        let written =
            store.study_path(&name).and_then(|path| write_atomically(&path, sgf.as_bytes()));
        if let Err(error) = written {
            store.cannot_save(&error);
            return false;
        }
        let written = store.study_written(&name);
        self.held_in = Some((name, written));
        self.write_card(store);
        true
    }

    /// Remembers the cursor of a study that is kept.
    pub(crate) fn keep_place(&self, store: &mut Store) {
        if self.held_in.is_some() {
            let _lock = store.lock();
            self.write_card(store);
        }
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.held_in.is_some()
    }

    fn write_card(&self, store: &mut Store) {
        let Some((name, _)) = &self.held_in else { return };
        let cursor = self.study.tree().preorder().position(|node| node == self.study.cursor());
        let card = Card { title: self.study.title(), cursor: cursor.unwrap_or(0) };
        store.write(&format!("{STUDIES}/{name}.json"), card);
    }
}

impl Store {
    /// Every study, the one changed last coming first.
    pub(crate) fn studies(&mut self) -> Vec<ListedStudy> {
        let listed = self.latest_files(STUDIES, ".sgf").into_iter().map(|file| {
            let name = file[STUDIES.len() + 1..file.len() - ".sgf".len()].to_owned();
            let card = self.read(&format!("{STUDIES}/{name}.json"));
            let Card { title, cursor } = card.unwrap_or(Card { title: name.clone(), cursor: 0 });
            ListedStudy { name, title: printable(&title), cursor }
        });
        listed.collect()
    }

    /// The error is a sentence.
    pub(crate) fn open_study(&self, listed: &ListedStudy) -> Result<KeptStudy, String> {
        let path = self.study_path(&listed.name).map_err(|error| error.to_string())?;
        let held_in = Some((listed.name.clone(), self.study_written(&listed.name)));
        // A library may have grown past the limit for other files, by becoming SGF.
        let text = fs::read_to_string(&path).map_err(|error| files::refusal(&path, &error))?;
        let tree = Tree::from_sgf(&text).map_err(|error| files::refusal(&path, &error))?;
        let mut study = Study::new(tree);
        study.go_to(study.tree().node(listed.cursor).unwrap_or(study.cursor()));
        Ok(KeptStudy { study, held_in })
    }

    pub(crate) fn delete_study(&mut self, listed: &ListedStudy) {
        for ending in ["sgf", "json"] {
            self.remove(&format!("{STUDIES}/{}.{ending}", listed.name));
        }
    }

    fn study_path(&self, name: &str) -> io::Result<PathBuf> {
        self.path(&format!("{STUDIES}/{name}.sgf"))
    }

    fn study_written(&self, name: &str) -> Option<SystemTime> {
        self.study_path(name).and_then(fs::metadata).and_then(|it| it.modified()).ok()
    }
}
