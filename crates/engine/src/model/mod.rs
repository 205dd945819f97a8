//! A problem as plain data: variables, and constraints that each hold when a literal does.

mod constraint;
mod literal;

pub use constraint::{Automaton, Constraint, Edge, Graph, GraphId, Lookup, Term, Tuple, Values};
pub use literal::{Lit, Mask, Var, bits};

/// Variables and constraints, ready to be solved.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) domains: Vec<Mask>,
    pub(crate) graphs: Vec<Graph>,
    pub(crate) constraints: Vec<(Lit, Constraint)>,
    size: usize,
}

impl Default for Model {
    fn default() -> Self {
        Self { domains: vec![1], graphs: Vec::new(), constraints: Vec::new(), size: 0 }
    }
}

impl Model {
    /// Adds a variable that takes one of the bits of `domain`.
    pub fn new_var(&mut self, domain: Mask) -> Var {
        self.domains.push(domain);
        Var(self.domains.len() as u32 - 1)
    }

    /// Adds a variable with bits 0 and 1, and returns the literal that it is 1.
    pub fn new_bool(&mut self) -> Lit {
        self.new_var(0b11).is(1)
    }

    /// The bits that `var` may take.
    pub fn domain(&self, var: Var) -> Mask {
        self.domains[var.index()]
    }

    /// Every variable, the constant one first.
    pub fn vars(&self) -> impl Iterator<Item = Var> {
        (0..self.domains.len() as u32).map(Var)
    }

    /// Each constraint, after the literal under which it applies.
    pub fn constraints(&self) -> &[(Lit, Constraint)] {
        &self.constraints
    }

    /// A graph that was added.
    pub fn graph(&self, id: GraphId) -> &Graph {
        &self.graphs[id.0 as usize]
    }

    /// Makes `lit` hold in every solution. An empty domain leaves the model with no solution.
    pub fn restrict(&mut self, lit: Lit) {
        self.domains[lit.var.index()] &= lit.mask;
    }

    /// Adds a graph for constraints to share.
    pub fn add_graph(&mut self, graph: Graph) -> GraphId {
        self.graphs.push(graph);
        GraphId(self.graphs.len() as u32 - 1)
    }

    /// Makes `constraint` hold in every solution in which `when` holds.
    pub fn post(&mut self, when: Lit, constraint: Constraint) {
        self.size += 1 + constraint.size(&self.graphs);
        self.constraints.push((when, constraint));
    }

    /// Roughly what a solver needs to hold the constraints and look at each once, in units of one variable of one.
    pub fn size(&self) -> usize {
        // A variable has watch lists, a trail and a place in each order of branching.
        const PER_VARIABLE: usize = 8;
        self.size + PER_VARIABLE * self.domains.len()
    }

    /// About how many bytes a solver for it needs at most, before it has learnt anything.
    pub fn memory(&self) -> usize {
        // Measured on large models of areas, which need the most for each part.
        const BYTES_A_PART: usize = 200;
        self.size().saturating_mul(BYTES_A_PART)
    }

    /// How many variables there are, the constant one included.
    pub fn var_count(&self) -> usize {
        self.domains.len()
    }
}
