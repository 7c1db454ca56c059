// Takes one try in each invocation through many rounds of draws, and stops before any round in which it could end.
//
// `context.rs` puts these constants in front:
//   WIDTH, HEIGHT, BLANK_HOME    the board
//   METROPOLIS                   whether a draw is a proposal, which a coin may reject
//   COUNTS_REVERSALS             whether a threshold depends on reversed pairs
//   HAS_STRAIN                   whether it depends on the tiles next to the one that slides
//   STATES, EDGES, THRESHOLDS    the sizes of the tables, which `tables.rs` explains
//   STATE_MASK, STEP_SHIFT, EDGE_SHIFT, CELL_SHIFT    the fields of a transition
//   LANES                        the invocations in a workgroup
//
// A *tile* here is its home minus the blank's home, modulo 2^32. The *gap* is the sum, over the tiles, of tile times
// (home - cell). The blank would add nothing to that, and (home - cell) sums to zero over all cells, so the gap is half
// the sum of (home - cell)^2. It is therefore zero at the goal alone, and one multiplication follows it over a move.

const CELLS = WIDTH * HEIGHT;
const DRAWS_PER_ROUND = 8u;

// The same layout as `Lane` in `lane.rs`.
struct Lane {
    stream: vec4<u32>,
    state: u32,
    allowance: u32,
    is_stopped: u32,
    homes: array<u32, 5>,
}

struct Launch {
    rounds: u32,
    count: u32,
    lanes: array<Lane>,
}

struct RuleTables {
    transitions: array<u32, STATES * 16u>,
    // The parts of all thresholds that meet a coin, and then the parts that settle a tie; then the costs of strain.
    thresholds: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> launch: Launch;
@group(0) @binding(1) var<storage, read> tables: RuleTables;

var<workgroup> transitions: array<u32, STATES * 16u>;
// The tile in each cell of each lane. A lane keeps to one bank of this memory, so lanes never wait for each other.
// What the blank's cell holds is some tile, and means nothing.
var<workgroup> boards: array<u32, CELLS * LANES>;

var<private> lane: u32;
var<private> stream: vec4<u32>;
var<private> state: u32;
var<private> blank: u32;
var<private> gap: u32;
var<private> least_gap: u32;
// The sum of the round's transitions, which has its steps at STEP_SHIFT.
var<private> transition_sum: u32;

fn rotate_left(word: u32, bits: u32) -> u32 {
    return (word << bits) | (word >> (32u - bits));
}

// xoshiro128++, as in `stream.rs`.
fn next_word() -> u32 {
    let s = stream;
    let mixed = s.y ^ s.w;
    stream = vec4(s.x ^ mixed, s.x ^ s.y ^ s.z, s.x ^ s.z ^ (s.y << 9u), rotate_left(mixed, 11u));
    return rotate_left(s.x + s.w, 7u) + s.x;
}

fn tile_in(cell: u32) -> u32 {
    return boards[cell * LANES + lane];
}

fn put_tile(cell: u32, tile: u32) {
    boards[cell * LANES + lane] = tile;
}

// A bit for each cell of the first column.
const FIRST_COLUMN = ((1u << CELLS) - 1u) / ((1u << WIDTH) - 1u);

// The reversed pairs that the tile in `cell` makes in its home line across its way, if the move takes it into or out of
// that line. For any other move, the thresholds are the same whatever this returns.
fn reversed_pairs(cell: u32, home: u32) -> u32 {
    let in_row = cell + 1u - blank > 2u;
    let row_start = home / WIDTH * WIDTH;
    let first = select(home - row_start, row_start, in_row);
    let stride = select(WIDTH, 1u, in_row);
    let length = select(HEIGHT, WIDTH, in_row);
    let own_place = select(cell / WIDTH, cell % WIDTH, in_row);
    // Sets of homes: those of the line, and those of it on each side of the tile's own.
    let line = select(FIRST_COLUMN, (1u << WIDTH) - 1u, in_row) << first;
    let earlier_homes = line & ((1u << home) - 1u);
    let later_homes = line & (0xfffffffeu << home);
    var pairs = 0u;
    for (var place = 0u; place < max(WIDTH, HEIGHT); place++) {
        if place != own_place && place < length {
            let its_home = tile_in(first + place * stride) + BLANK_HOME;
            pairs += (select(earlier_homes, later_homes, place < own_place) >> its_home) & 1u;
        }
    }
    return pairs;
}

// The squeeze and the shear between the tile whose home is `home` and the one in a cell that is `way` from it, given as
// rows down and columns right. `vacant` is the blank's cell.
fn bond(cell: u32, vacant: u32, home: u32, way: vec2<i32>) -> vec2<i32> {
    let place = vec2<i32>(vec2(cell / WIDTH, cell % WIDTH)) + way;
    let is_inside = all(vec2<u32>(place) < vec2(HEIGHT, WIDTH));
    let neighbour = select(vacant, u32(place.x) * WIDTH + u32(place.y), is_inside);
    let its_home = tile_in(neighbour) + BLANK_HOME;
    let between_homes = vec2<i32>(vec2(its_home / WIDTH, its_home % WIDTH)) - vec2<i32>(vec2(home / WIDTH, home % WIDTH));
    let both = vec2(max(1 - dot(between_homes, way), 0), abs(dot(between_homes, way.yx)));
    return select(both, vec2(0), neighbour == vacant);
}

fn strain_at(cell: u32, vacant: u32, home: u32) -> vec2<i32> {
    return bond(cell, vacant, home, vec2(-1, 0)) + bond(cell, vacant, home, vec2(1, 0))
        + bond(cell, vacant, home, vec2(0, -1)) + bond(cell, vacant, home, vec2(0, 1));
}

// A coin that is too near its threshold is made to look like the goal, which leaves its round to the plain engine.
fn accepts_with_strain(without: f32, cell: u32, home: u32, coin: u32) -> bool {
    let costs = bitcast<vec2<f32>>(vec2(tables.thresholds[2u * THRESHOLDS], tables.thresholds[2u * THRESHOLDS + 1u]));
    let of_strain = costs * vec2<f32>(strain_at(blank, cell, home) - strain_at(cell, blank, home));
    let logarithm = without - of_strain.x - of_strain.y;
    // Floats are good to a few parts in 2^24 of the terms that were added, and `exp2` to a few in 2^20.
    let error = 1e-5 + 1e-6 * (abs(without) + abs(of_strain.x) + abs(of_strain.y));
    let least = exp2(clamp(logarithm - error, -30.0, 1.0) + 16.0);
    let most = exp2(clamp(logarithm + error, -30.0, 1.0) + 16.0);
    let is_accepted = f32(coin + 1u) < least;
    if !is_accepted && f32(coin) <= most {
        least_gap = 0u;
    }
    return is_accepted;
}

fn accepts(transition: u32, cell: u32, home: u32, coin: u32) -> bool {
    var index = ((transition >> EDGE_SHIFT) & 127u) * CELLS + home;
    if COUNTS_REVERSALS {
        index += reversed_pairs(cell, home) * (EDGES * CELLS);
    }
    let threshold = tables.thresholds[index];
    if HAS_STRAIN {
        return cell == blank || accepts_with_strain(bitcast<f32>(threshold), cell, home, coin);
    }
    if coin == threshold {
        return next_word() < tables.thresholds[THRESHOLDS + index];
    }
    return coin < threshold;
}

// Makes draw `number` of a round, and returns the cell that the blank was in. A redraw moves it to that same cell.
fn draw(number: u32, nibbles: u32, coins: u32) -> u32 {
    let before = blank;
    let transition = transitions[state | ((nibbles >> (4u * number)) & 15u)];
    let cell = transition >> CELL_SHIFT;
    let tile = tile_in(cell);
    put_tile(before, tile);
    state = transition & STATE_MASK;
    var after = cell;
    if METROPOLIS {
        let is_accepted = accepts(transition, cell, tile + BLANK_HOME, (coins >> (16u * (number % 2u))) & 0xffffu);
        after = select(before, cell, is_accepted);
        state = select(before * 16u, state, is_accepted);
    }
    blank = after;
    gap += tile * (after - before);
    least_gap = min(least_gap, gap);
    transition_sum += transition;
    return before;
}

fn take_back(before: u32) {
    put_tile(blank, tile_in(before));
    blank = before;
}

// Runs a round and returns true, unless it meets the goal or a coin in doubt: then it leaves the try as it was.
fn run_round() -> bool {
    let first_stream = stream;
    let first_state = state;
    transition_sum = 0u;
    let nibbles = next_word();
    var coins = vec4(0u);
    if METROPOLIS {
        coins = vec4(next_word(), next_word(), next_word(), next_word());
    }
    // Written out, so that every compiler keeps the path in registers.
    let path = array(
        draw(0u, nibbles, coins.x), draw(1u, nibbles, coins.x), draw(2u, nibbles, coins.y), draw(3u, nibbles, coins.y),
        draw(4u, nibbles, coins.z), draw(5u, nibbles, coins.z), draw(6u, nibbles, coins.w), draw(7u, nibbles, coins.w),
    );
    if least_gap != 0u {
        return true;
    }
    take_back(path[7]); take_back(path[6]); take_back(path[5]); take_back(path[4]);
    take_back(path[3]); take_back(path[2]); take_back(path[1]); take_back(path[0]);
    stream = first_stream;
    state = first_state;
    return false;
}

// A lane's homes are five bits each and six to a word, and the blank's cell follows the last of 25.
const BLANK_FIELD = 25u;

fn read_field(index: u32, field: u32) -> u32 {
    return (launch.lanes[index].homes[field / 6u] >> (5u * (field % 6u))) & 31u;
}

fn load(index: u32) {
    stream = launch.lanes[index].stream;
    state = launch.lanes[index].state;
    blank = read_field(index, BLANK_FIELD);
    for (var cell = 0u; cell < CELLS; cell++) {
        let home = read_field(index, cell);
        put_tile(cell, home - BLANK_HOME);
        gap += select((home - BLANK_HOME) * (home - cell), 0u, cell == blank);
    }
    least_gap = gap;
}

fn store(index: u32) {
    var homes = array(0u, 0u, 0u, 0u, blank << (5u * (BLANK_FIELD % 6u)));
    for (var cell = 0u; cell < CELLS; cell++) {
        homes[cell / 6u] |= (tile_in(cell) + BLANK_HOME) << (5u * (cell % 6u));
    }
    launch.lanes[index].homes = homes;
    launch.lanes[index].stream = stream;
    launch.lanes[index].state = state;
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) local_index: u32) {
    lane = local_index;
    for (var entry = lane; entry < STATES * 16u; entry += LANES) {
        transitions[entry] = tables.transitions[entry];
    }
    workgroupBarrier();
    if id.x >= launch.count {
        return;
    }
    load(id.x);
    var allowance = launch.lanes[id.x].allowance;
    var rounds = launch.rounds;
    while rounds > 0u && allowance > DRAWS_PER_ROUND {
        if !run_round() {
            break;
        }
        allowance -= (transition_sum >> STEP_SHIFT) & 15u;
        rounds--;
    }
    store(id.x);
    launch.lanes[id.x].allowance = allowance;
    launch.lanes[id.x].is_stopped = u32(rounds > 0u);
}
