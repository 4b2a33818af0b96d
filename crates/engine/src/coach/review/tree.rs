//! A game and its review, as a tree to study.

use noughts_rules::record::{Judgement, NodeId, Record, Tree};
use noughts_rules::{Cell, Game};

use super::Review;

/// The most better moves that become variations of one mistake.
const MOST_BETTER: usize = 3;

/// The tree of `record`, and the node at the cursor of `shown`, which is one of its lines. The
/// `review` of that line adds comments, judgements and variations to those that are there.
pub fn tree_of(record: &Record, shown: &Game, review: Option<&Review>) -> (Tree, NodeId) {
    let mut tree = Tree::from(record);
    let mut game = shown.clone();
    // A move of a set-up has no node of its own.
    let (mut nodes, mut last) = (Vec::new(), None);
    for ply in 0..=shown.main_line().len() {
        game.go_to(ply);
        let is_here = |tree: &Tree, node| tree.position(node).marks().eq(game.position().marks());
        last = match last.zip(game.last_move()).filter(|_| ply > record.setup) {
            Some((node, cell)) => {
                // A lone comment may stand between two moves.
                let bare = tree.main_line(node).skip(1).take_while(|&it| tree.played(it).is_none());
                let plays = |&it: &NodeId| tree.children(it).any(|it| is_here(&tree, it));
                let from = [node].into_iter().chain(bare).find(plays).unwrap_or(node);
                tree.play(from, cell).ok()
            }
            None => tree.main_line(tree.root()).find(|&node| is_here(&tree, node)),
        };
        nodes.push(last);
    }
    let root = tree.root();
    let after = |ply: usize| nodes.iter().skip(ply).flatten().next().copied().unwrap_or(root);
    if let Some(review) = review {
        add_comment(&mut tree, after(0), &review.summary.join("\n\n"));
        for played in &review.moves {
            let node = after(played.number);
            add_comment(&mut tree, node, &played.remark());
            let its_own = Judgement::ALL.iter().find(|it| it.symbol() == played.judgement.symbol());
            tree.set_judgement(node, tree.judgement(node).or(its_own.copied()));
            if let Some(win) = played.shown_win(shown) {
                add_line(&mut tree, after(win.ply()), &win.main_line()[win.ply()..]);
            }
            for &better in played.better.iter().take(MOST_BETTER) {
                add_line(&mut tree, after(played.number - 1), &[better]);
            }
        }
    }
    (tree, after(shown.ply()))
}

fn add_comment(tree: &mut Tree, node: NodeId, text: &str) {
    let old = tree.comment(node).unwrap_or_default();
    if !old.contains(text) {
        tree.set_comment(node, format!("{old}\n\n{text}").trim());
    }
}

fn add_line(tree: &mut Tree, node: NodeId, line: &[Cell]) {
    // Every move here has been proved, so none is refused.
    let _ = line.iter().try_fold(node, |node, &cell| tree.play(node, cell));
}
