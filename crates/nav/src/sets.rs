//! Disjoint sets, for finding what is connected to what.

pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The lowest member of the item's set.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] as usize != item {
            self.parents[item] = self.parents[self.parents[item] as usize];
            item = self.parents[item] as usize;
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Each item's set, numbered from zero in order of first appearance, and the number of sets.
    pub fn numbered(mut self) -> (Vec<u32>, usize) {
        let mut numbers: Vec<u32> = Vec::with_capacity(self.parents.len());
        let mut count = 0;
        for item in 0..self.parents.len() {
            let root = self.root(item);
            numbers.push(if root == item { count } else { numbers[root] });
            count += u32::from(root == item);
        }
        (numbers, count as usize)
    }
}
