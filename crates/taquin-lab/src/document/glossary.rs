//! The words that reports explain, and the sources that they cite.

/// A word and its meaning.
pub(crate) type Term = (&'static str, &'static str);

pub(crate) mod terms {
    use taquin_chain::{Chain, Formula};
    use taquin_solve::Method;
    use taquin_solve::heuristics::{Algorithm, Heuristic};

    use super::Term;

    pub const ARM: Term = ("arm", "One of the settings that are compared. A trial is one run of it, from one board.");
    pub const GOAL: Term = (
        "goal",
        "The board to reach: the tiles in order with the blank last or first, or in a spiral, which is the snail.",
    );
    pub const CAPPED: Term = ("capped", "Stopped by the limit on steps, before it met the goal.");
    pub const CUT_SHORT: Term = ("cut short", "Stopped, or never begun, because of the time limit or an interrupt.");
    pub const STANDARD_ERROR: Term = ("s.e.", "The standard error: about how far a mean would move with another seed.");
    pub const WINS: Term = (
        "wins",
        "It needs less, by more than chance explains. The risk that any winner in one table is false is under 5%.",
    );
    pub const UNSETTLED: Term = ("unsettled", "These trials do not show which needs less. More trials may.");
    pub const EQUAL: Term = ("equal", "They are the same chain, or gave the same value on every board.");
    pub const P: Term =
        ("p", "The chance of so large a difference if there were truly none. Holm's p allows for the number of tests.");

    pub const VERDICTS: [Term; 5] = [
        ("holds", "What we found bears the claim out."),
        ("partly", "It bears out some of the claim, or the claim is as near as its sample could come."),
        ("fails", "What we found contradicts the claim."),
        ("undecided", "What we found does not settle the claim."),
        ("answered", "The source leaves a question open, and we answer it."),
    ];

    const STEP: Term = ("step", "One move or, in Metropolis, one proposal of a move, whether or not it is accepted.");
    const WALK: Term = ("walk", "The random walk: each step slides a tile that is chosen at random.");
    const HISTORY: Term = (
        "history",
        "How many of the blank's last cells the walk may not enter again. A history of 1 never undoes a move.",
    );
    pub const STUCK: Term =
        ("stuck", "The history forbids every move. The walk then stops, starts again, or forgets its oldest cells.");
    const METROPOLIS: Term = (
        "Metropolis",
        "A chain that proposes a random move, and often rejects one that would raise the energy. The Hastings correction \
         allows for cells having different numbers of neighbours.",
    );
    pub const ENERGY: Term = (
        "energy",
        "A score of how far a board is from the goal. The plain one adds up the rows and columns that each tile is from \
         its home, with a little for the blank.",
    );
    const FITTED: Term =
        ("fitted energy", "One with more terms, whose weights were searched for so that the chain needs few steps.");
    const BETA: Term = (
        "beta",
        "The inverse temperature: how strongly a rise in energy is resisted. A low one wanders; a high one gets trapped.",
    );
    const TEMPERING: Term = (
        "tempering",
        "Several replicas of Metropolis run at a ladder of betas, and neighbours on it now and then swap boards, so that a \
         trapped board can melt. The steps of every replica are counted.",
    );

    pub const STATIONARY: Term = (
        "stationary",
        "Of the long run: the share of steps spent on each board, if the chain runs on through the goal.",
    );
    pub const RETURN_TIME: Term =
        ("return time", "The mean steps from one visit to the goal to the next, in the long run.");
    pub const RELAXATION_TIME: Term =
        ("relaxation time", "The steps in which the slowest trace of the start fades by a factor of e, about 2.7.");
    pub const MIXING_TIME: Term = (
        "mixing time",
        "The steps after which, from this start, no set of boards has a chance over 1/4 away from its stationary one. \
         The greatest such gap is the total-variation distance.",
    );
    pub const RESIDUAL: Term =
        ("residual", "The largest error left in any equation. It bounds the mean's relative error.");

    pub const OF_A_SAMPLE: [Term; 5] = [
        ("draw", "The chain's state at a step that is kept. Burn-in is the first steps, which are not."),
        ("acceptance rate", "The share of draws whose step made a move."),
        (
            "autocorrelation",
            "How alike a chain's energy is to its own, so many steps later: 1 if the same, 0 if unrelated.",
        ),
        (
            "effective size",
            "How many independent draws the sample is worth: for the bulk of the energies, or for their 5% tails.",
        ),
        (
            "R-hat",
            "How much the chains, and the halves of each, disagree. It falls to 1; above 1.01, they have not mixed.",
        ),
    ];

    pub const NODE: Term = ("node", "A board that a search generates. Fewer nodes mean less work.");
    const HEURISTIC: Term =
        ("heuristic", "An estimate of the moves still needed. A higher one that is never too high saves work.");

    pub fn of_chain(chain: &Chain) -> Vec<Term> {
        let mut terms = match chain {
            Chain::Walk(_) => vec![STEP, WALK, HISTORY, STUCK],
            Chain::Metropolis(_) => vec![STEP, METROPOLIS, ENERGY, BETA],
            Chain::Tempering(_) => vec![STEP, METROPOLIS, ENERGY, BETA, TEMPERING],
        };
        let energy = chain.energy();
        terms.extend((energy.formula == Formula::Fitted || energy.goal.is_some()).then_some(FITTED));
        terms
    }

    pub fn of_method(method: &Method) -> Vec<Term> {
        match method {
            _ if let Some(chain) = method.chain() => of_chain(&chain),
            Method::Textbook(search) if !search.algorithm.is_informed() => {
                vec![NODE, of_algorithm(search.algorithm)]
            }
            Method::Textbook(search) => {
                vec![NODE, HEURISTIC, of_algorithm(search.algorithm), of_heuristic(search.heuristic)]
            }
            Method::Optimal | Method::AllOptimal => {
                vec![NODE, ("optimal", "Taquin's own search for a shortest solution.")]
            }
            Method::Beam => vec![NODE, ("beam", "A search that keeps only the most promising boards at each depth.")],
            Method::Construct => vec![NODE, ("construct", "Puts the tiles in place by rule, with no search.")],
            _ => vec![NODE, ("auto", "A shortest solution where that is cheap, and otherwise the best found.")],
        }
    }

    fn of_algorithm(algorithm: Algorithm) -> Term {
        match algorithm {
            Algorithm::Bfs => ("BFS", "Breadth-first search: all boards one move away, then two, and so on."),
            Algorithm::Dfs => {
                ("DFS", "Depth-first search: goes on from the newest board. Its solutions are very long.")
            }
            Algorithm::Ids => ("IDS", "Iterative deepening: depth-first searches, each one move deeper than the last."),
            Algorithm::Ucs => ("UCS", "Uniform-cost search: goes on from the board that was cheapest to reach."),
            Algorithm::Greedy => ("greedy", "Goes on from the board with the lowest estimate. Its solutions are long."),
            Algorithm::AStar => ("A*", "Goes on from the board with the fewest moves made plus moves estimated."),
            Algorithm::IdaStar => {
                ("IDA*", "Searches depth first, again and again, with a rising limit on that same sum.")
            }
        }
    }

    fn of_heuristic(heuristic: Heuristic) -> Term {
        match heuristic {
            Heuristic::Misplaced => ("misplaced", "The number of tiles that are not at home."),
            Heuristic::Manhattan => ("manhattan", "The rows and columns that each tile is from its home, added up."),
            Heuristic::LinearConflict => (
                "linear-conflict",
                "Manhattan, plus 2 for each tile that must leave its home line to let another past.",
            ),
            Heuristic::WalkingDistance => {
                ("walking-distance", "The moves to get every tile into its home row, plus those for the columns.")
            }
            Heuristic::Patterns => {
                ("pattern tables", "The exact moves that each group of tiles needs, looked up and added.")
            }
        }
    }
}

pub(crate) mod sources {
    use taquin_chain::Chain;
    use taquin_solve::Method;

    pub const WALK: &str = "The walk with a history: an answer to an assignment of the course CS372, Bryn Mawr College, spring \
                            2007. mainline.brynmawr.edu/Courses/cs372/spring2007/A1_ans.html";
    pub const METROPOLIS: &str = "Metropolis-Hastings on this puzzle: Mark Kong, Simple 15 Puzzle Solver, Markov Chains REU, \
                                  University of Connecticut. markov-chains-reu.math.uconn.edu/code/simple-15-puzzle-solver/";
    pub const TEMPERING: &str = "Parallel tempering: C. J. Geyer, Markov chain Monte Carlo maximum likelihood, 1991.";
    pub const SEARCHES: &str =
        "Searches and heuristics: S. Russell and P. Norvig, Artificial Intelligence: A Modern Approach, chapter 3.";
    pub const DIAGNOSTICS: &str = "R-hat and effective size: A. Vehtari and others, Rank-normalization, folding, and \
                                   localization, Bayesian Analysis 16, 2021.";

    pub fn of_chain(chain: &Chain) -> Vec<&'static str> {
        match chain {
            Chain::Walk(_) => vec![WALK],
            Chain::Metropolis(_) => vec![METROPOLIS],
            Chain::Tempering(_) => vec![METROPOLIS, TEMPERING],
        }
    }

    pub fn of_method(method: &Method) -> Vec<&'static str> {
        method.chain().map_or_else(|| vec![SEARCHES], |chain| of_chain(&chain))
    }
}
