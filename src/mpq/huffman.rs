//! MPQ archives have an adaptive Huffman coding of their own.
//!
//! The first byte chooses a table of weights. Codes follow, read from the low bit. A byte that
//! has no code yet is written as an escape and its eight bits, and has one from then on.

use std::sync::LazyLock;

use super::compression::Unpacked;
use super::huffman_weights::{WEIGHTS, WeightRun};

/// Only these bits of a stream's first byte choose its weights.
const WEIGHTS_MASK: u8 = 0x0F;

/// The trees are built once, since that takes longer than decoding a small sector.
static TREES: LazyLock<[HuffmanTree; WEIGHTS.len()]> =
    LazyLock::new(|| WEIGHTS.map(HuffmanTree::new));

/// Decodes until the stream ends or has given `room` bytes. Gives `None` if it is not a
/// Huffman stream.
pub fn decode(stream: &[u8], room: usize) -> Option<Unpacked> {
    let mut bytes = Vec::new();
    let Some((&kind, codes)) = stream.split_first() else {
        return Some(Unpacked { bytes, complete: false });
    };
    let mut tree = TREES.get(usize::from(kind & WEIGHTS_MASK))?.clone();
    let counts_every_byte = kind == 0;
    let mut bits = (0..8 * codes.len()).map(|at| codes[at / 8] >> (at % 8) & 1);
    while bytes.len() < room {
        match tree.follow(&mut bits) {
            Some((Symbol::Byte(byte), leaf)) => {
                if counts_every_byte {
                    tree.count(leaf);
                }
                bytes.push(byte);
            }
            Some((Symbol::Escape, _)) if bits.len() >= 8 => {
                let byte = (0..8).zip(&mut bits).map(|(shift, bit)| bit << shift).sum();
                if tree.has_leaf[usize::from(byte)] {
                    return None;
                }
                tree.add(byte);
                bytes.push(byte);
            }
            Some((Symbol::End, _)) => break,
            Some((Symbol::Escape, _)) | None => return Some(Unpacked { bytes, complete: false }),
        }
    }
    Some(Unpacked { bytes, complete: true })
}

#[derive(Clone, Copy)]
enum Symbol {
    Byte(u8),
    End,
    Escape,
}

#[derive(Clone, Copy)]
enum Content {
    Leaf(Symbol),
    /// A 0 leads to the child at this position, and a 1 to the position before it.
    Branch(u16),
}

#[derive(Clone, Copy)]
struct HuffmanNode {
    weight: u32,
    content: Content,
    /// The parent belongs to the position, and stays there when the content moves.
    parent: u16,
}

const ROOT: usize = 0;

/// The writer keeps the same tree, so even the order of equal weights is part of the format.
#[derive(Clone)]
struct HuffmanTree {
    /// The heaviest comes first. With a leaf for every symbol there are 515.
    nodes: Vec<HuffmanNode>,
    has_leaf: [bool; 256],
}

impl HuffmanNode {
    fn new(weight: u32, content: Content) -> Self {
        Self { weight, content, parent: 0 }
    }
}

impl HuffmanTree {
    fn new(table: &[WeightRun]) -> Self {
        let mut waiting = Vec::new();
        let mut has_leaf = [false; 256];
        for &WeightRun { first, weights } in table {
            for (byte, &weight) in (first..=u8::MAX).zip(weights) {
                enqueue(
                    &mut waiting,
                    HuffmanNode::new(weight.into(), Content::Leaf(Symbol::Byte(byte))),
                );
                has_leaf[usize::from(byte)] = true;
            }
        }
        waiting.push(HuffmanNode::new(1, Content::Leaf(Symbol::End)));
        waiting.push(HuffmanNode::new(1, Content::Leaf(Symbol::Escape)));

        // The two lightest take the last free positions, and their parent waits in their stead.
        let mut nodes = vec![waiting[0]; 2 * waiting.len() - 1];
        while let [.., one, zero] = waiting[..] {
            let position = 2 * (waiting.len() - 1);
            nodes[position - 1] = one;
            nodes[position] = zero;
            waiting.truncate(waiting.len() - 2);
            let parent =
                HuffmanNode::new(one.weight + zero.weight, Content::Branch(position as u16));
            enqueue(&mut waiting, parent);
        }
        nodes[ROOT] = waiting[0];

        // Putting a branch tells its children where their parent is.
        let mut tree = Self { nodes, has_leaf };
        for position in 0..tree.nodes.len() {
            tree.put(position, tree.nodes[position].content);
        }
        tree
    }

    /// Gives the symbol that the next bits spell and its leaf's position, unless they run out
    /// first.
    fn follow(&self, bits: &mut impl Iterator<Item = u8>) -> Option<(Symbol, usize)> {
        let mut position = ROOT;
        loop {
            match self.nodes[position].content {
                Content::Leaf(symbol) => return Some((symbol, position)),
                Content::Branch(zero) => position = usize::from(zero) - usize::from(bits.next()?),
            }
        }
    }

    /// Splits the lightest leaf for a byte that has none yet.
    fn add(&mut self, byte: u8) {
        self.has_leaf[usize::from(byte)] = true;

        let split = self.nodes.len() - 1;
        let new = self.nodes.len() + 1;
        self.nodes
            .extend([self.nodes[split], HuffmanNode::new(0, Content::Leaf(Symbol::Byte(byte)))]);
        self.put(split, Content::Branch(new as u16));
        // A new byte counts twice. The first time, it is still too light to move.
        self.count(new);
        self.count(new);
    }

    /// Adds one to a leaf and to all above it. To keep the order, each first changes positions with
    /// the foremost node of its weight.
    fn count(&mut self, mut position: usize) {
        while position != ROOT {
            let HuffmanNode { weight, content, .. } = self.nodes[position];
            if self.nodes[position - 1].weight == weight {
                let foremost = self.nodes[..position].partition_point(|node| node.weight > weight);
                self.put(position, self.nodes[foremost].content);
                self.put(foremost, content);
                position = foremost;
            }
            self.nodes[position].weight += 1;
            position = self.nodes[position].parent.into();
        }
        self.nodes[ROOT].weight += 1;
    }

    fn put(&mut self, position: usize, content: Content) {
        self.nodes[position].content = content;
        if let Content::Branch(zero) = content {
            self.nodes[usize::from(zero)].parent = position as u16;
            self.nodes[usize::from(zero) - 1].parent = position as u16;
        }
    }
}

/// A node goes behind its equals, unless they are the heaviest.
fn enqueue(waiting: &mut Vec<HuffmanNode>, node: HuffmanNode) {
    let position = match waiting.first() {
        Some(heaviest) if heaviest.weight > node.weight => {
            waiting.partition_point(|other| other.weight >= node.weight)
        }
        _ => 0,
    };
    waiting.insert(position, node);
}
