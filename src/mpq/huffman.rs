//! MPQ archives have an adaptive Huffman coding of their own.
//!
//! The first byte chooses a table of weights. Codes follow, read from the low bit. A byte that
//! has no code yet is written as an escape and its eight bits, and has one from then on.

use std::sync::LazyLock;

use super::compression::Unpacked;

/// A small sector is decoded sooner than its tree is built.
static TREES: LazyLock<[Tree; TABLES.len()]> = LazyLock::new(|| TABLES.map(Tree::new));

/// Decodes until the stream ends or has given `room` bytes. Gives `None` if it is not a
/// Huffman stream.
pub fn decode(stream: &[u8], room: usize) -> Option<Unpacked> {
    let mut bytes = Vec::new();
    let Some((&kind, codes)) = stream.split_first() else {
        return Some(Unpacked { bytes, complete: false });
    };
    let mut tree = TREES.get(usize::from(kind & 0x0F))?.clone();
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
                tree.add(byte)?;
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
struct Node {
    weight: u32,
    content: Content,
    /// The parent belongs to the position, and stays there when the content moves.
    parent: u16,
}

const ROOT: usize = 0;

/// The writer keeps the same tree, so even the order of equal weights is part of the format.
#[derive(Clone)]
struct Tree {
    /// The heaviest comes first. With a leaf for every symbol there are 515.
    nodes: Vec<Node>,
    has_leaf: [bool; 256],
}

impl Node {
    fn new(weight: u32, content: Content) -> Self {
        Self { weight, content, parent: 0 }
    }
}

impl Tree {
    fn new(table: &[Run]) -> Self {
        let (mut waiting, mut has_leaf) = (Vec::new(), [false; 256]);
        for &(first, weights) in table {
            for (byte, &weight) in (first..=u8::MAX).zip(weights) {
                enqueue(&mut waiting, Node::new(weight.into(), Content::Leaf(Symbol::Byte(byte))));
                has_leaf[usize::from(byte)] = true;
            }
        }
        waiting.extend([Symbol::End, Symbol::Escape].map(|it| Node::new(1, Content::Leaf(it))));

        // The two lightest take the last free positions, and their parent waits in their stead.
        let mut nodes = vec![waiting[0]; 2 * waiting.len() - 1];
        while let [.., one, zero] = waiting[..] {
            let position = 2 * (waiting.len() - 1);
            (nodes[position - 1], nodes[position]) = (one, zero);
            waiting.truncate(waiting.len() - 2);
            let parent = Node::new(one.weight + zero.weight, Content::Branch(position as u16));
            enqueue(&mut waiting, parent);
        }
        nodes[ROOT] = waiting[0];

        let mut tree = Self { nodes, has_leaf };
        (0..tree.nodes.len()).for_each(|position| tree.put(position, tree.nodes[position].content));
        tree
    }

    /// Gives the symbol that the next bits spell and its leaf's position, unless they run out first.
    fn follow(&self, bits: &mut impl Iterator<Item = u8>) -> Option<(Symbol, usize)> {
        let mut position = ROOT;
        loop {
            match self.nodes[position].content {
                Content::Leaf(symbol) => return Some((symbol, position)),
                Content::Branch(zero) => position = usize::from(zero) - usize::from(bits.next()?),
            }
        }
    }

    /// Splits the lightest leaf to give `byte` one. Gives `None` if it has one already.
    fn add(&mut self, byte: u8) -> Option<()> {
        if std::mem::replace(&mut self.has_leaf[usize::from(byte)], true) {
            return None;
        }
        let (split, new) = (self.nodes.len() - 1, self.nodes.len() + 1);
        self.nodes.extend([self.nodes[split], Node::new(0, Content::Leaf(Symbol::Byte(byte)))]);
        self.put(split, Content::Branch(new as u16));
        // A new byte counts twice. The first time, it is still too light to move.
        self.count(new);
        self.count(new);
        Some(())
    }

    /// Adds one to a leaf and to all above it. To keep the order, each first changes positions with
    /// the foremost node of its weight.
    fn count(&mut self, mut position: usize) {
        while position != ROOT {
            let Node { weight, content, .. } = self.nodes[position];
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
fn enqueue(waiting: &mut Vec<Node>, node: Node) {
    let position = match waiting.first() {
        Some(heaviest) if heaviest.weight > node.weight => {
            waiting.partition_point(|other| other.weight >= node.weight)
        }
        _ => 0,
    };
    waiting.insert(position, node);
}

/// A run gives the first of some consecutive bytes, and the weight of each.
type Run = (u8, &'static [u8]);

/// A stream starts from these weights, which are part of the format and the same as in StormLib.
/// A byte that is in no run starts without a code.
#[rustfmt::skip]
const TABLES: [&[Run]; 9] = [
    // 0
    &[
        (0x00, &[10]),
        (0xFF, &[2]),
    ],
    // 1
    &[(0x00, &[
         84,  22,  22,  13,  12,   8,   6,   5,   6,   5,   6,   3,   4,   4,   3,   5,
         14,  11,  20,  19,  19,   9,  11,   6,   5,   4,   3,   2,   3,   2,   2,   2,
         13,   7,   9,   6,   6,   4,   3,   2,   4,   3,   3,   3,   3,   3,   2,   2,
          9,   6,   4,   4,   4,   4,   3,   2,   3,   2,   2,   2,   2,   3,   2,   4,
          8,   3,   4,   7,   9,   5,   3,   3,   3,   3,   2,   2,   2,   3,   2,   2,
          3,   2,   2,   2,   2,   2,   2,   2,   2,   1,   1,   1,   2,   1,   2,   2,
          6,  10,   8,   8,   6,   7,   4,   3,   4,   4,   2,   2,   4,   2,   3,   3,
          4,   3,   7,   7,   9,   6,   4,   3,   3,   2,   1,   2,   2,   2,   2,   2,
         10,   2,   2,   3,   2,   2,   1,   1,   2,   2,   2,   6,   3,   5,   2,   3,
          2,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   2,   3,   1,   1,   1,
          2,   1,   1,   1,   1,   1,   1,   2,   4,   4,   4,   7,   9,   8,  12,   2,
          1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   2,   1,   1,   3,
          4,   1,   2,   4,   5,   1,   1,   1,   1,   1,   1,   1,   2,   1,   1,   1,
          4,   1,   1,   1,   1,   1,   2,   1,   1,   1,   1,   1,   1,   1,   1,   1,
          2,   1,   1,   1,   1,   1,   1,   1,   3,   1,   1,   1,   1,   1,   1,   1,
          2,   1,   1,   1,   1,   1,   1,   2,   2,   1,   1,   2,   2,   2,   6,  75,
    ])],
    // 2
    &[
        (0x09, &[3, 39]),
        (0x0D, &[35]),
        (0x20, &[
            255,   1,   1,   1,   1,   1,   1,   1,   2,   2,   1,   1,   6,  14,  16,   4,
              6,   8,   5,   4,   4,   3,   3,   2,   2,   3,   3,   1,   1,   2,   1,   1,
              1,   4,   2,   4,   2,   2,   2,   1,   1,   4,   1,   1,   2,   3,   3,   2,
              3,   1,   3,   6,   4,   1,   1,   1,   1,   1,   1,   2,   1,   2,   1,   1,
              1,  41,   7,  22,  18,  64,  10,  10,  17,  37,   1,   3,  23,  16,  38,  42,
             16,   1,  35,  35,  47,  16,   6,   7,   2,   9,   1,   1,   1,   1,   1,
        ]),
    ],
    // 3
    &[(0x00, &[
        255,  11,   7,   5,  11,   2,   2,   2,   6,   2,   2,   1,   4,   2,   1,   3,
          9,   1,   1,   1,   3,   4,   1,   1,   2,   1,   1,   1,   2,   1,   1,   1,
          5,   1,   1,   1,  13,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,
          2,   1,   1,   3,   1,   1,   1,   1,   1,   1,   1,   2,   1,   1,   1,   1,
         10,   4,   2,   1,   6,   3,   2,   1,   1,   1,   1,   1,   3,   1,   1,   1,
          5,   2,   3,   4,   3,   3,   3,   2,   1,   1,   1,   2,   1,   2,   3,   3,
          1,   3,   1,   1,   2,   5,   1,   1,   4,   3,   5,   1,   3,   1,   3,   3,
          2,   1,   4,   3,  10,   6,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,
          2,   2,   1,  10,   2,   5,   1,   1,   2,   7,   2,  23,   1,   5,   1,   1,
         14,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,
          1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,
          1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,
          6,   2,   1,   4,   5,   1,   1,   2,   1,   1,   1,   1,   2,   1,   1,   1,
          1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,
          1,   1,   1,   1,   1,   1,   1,   1,   7,   1,   1,   2,   1,   1,   1,   1,
          2,   1,   1,   1,   1,   1,   1,   1,   2,   1,   1,   1,   1,   1,   1,  17,
    ])],
    // 4
    &[(0x00, &[
        255, 251, 152, 154, 132, 133,  99, 100,  62,  62,  34,  34,  19,  19,  24,  23,
    ])],
    // 5
    &[(0x00, &[
        255, 241, 157, 158, 154, 155, 154, 151, 147, 147, 140, 142, 134, 136, 128, 130,
        124, 124, 114, 115, 105, 107,  95,  96,  85,  86,  74,  75,  64,  65,  55,  55,
         47,  47,  39,  39,  33,  33,  27,  28,  23,  23,  19,  19,  16,  16,  13,  13,
         11,  11,   9,   9,   8,   8,   7,   7,   6,   5,   5,   4,   4,   4,  25,  24,
    ])],
    // 6
    &[
        (0x00, &[195, 203, 245, 65, 255, 123, 247, 33]),
        (0x40, &[191, 204, 242, 64, 253, 124, 247, 34]),
        (0x80, &[122, 70]),
    ],
    // 7
    &[
        (0x00, &[
            195, 217, 239,  61, 249, 124, 233,  30, 253, 171, 241,  44, 252,  91, 254,  23,
        ]),
        (0x40, &[
            189, 217, 236,  61, 245, 125, 232,  29, 251, 174, 240,  44, 251,  92, 255,  24,
        ]),
        (0x80, &[112, 108]),
    ],
    // 8
    &[
        (0x00, &[
            186, 197, 218,  51, 227, 109, 216,  24, 229, 148, 218,  35, 223,  74, 209,  16,
            238, 175, 228,  44, 234,  90, 222,  21, 244, 135, 233,  33, 246,  67, 252,  18,
        ]),
        (0x40, &[
            176, 199, 216,  51, 227, 107, 214,  24, 231, 149, 216,  35, 219,  73, 208,  17,
            233, 178, 226,  43, 232,  92, 221,  21, 241, 135, 231,  32, 247,  68, 255,  19,
        ]),
        (0x80, &[95, 158]),
    ],
];
