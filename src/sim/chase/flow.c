// Dijkstra's search, in which a node takes over its neighbour's bend if it can see that too, as in
// Lazy Theta*. Waves of half a cell stand in for a heap.
#include "sim/chase/flow.h"

#include "base/exact.h"

#define WAVES_A_CELL 2
// A path that fills its blocks may touch a wall, but not cut it.
static const float whole_block[2] = {0.999f, 0.999f};

// Of the nine places round a node, row by row.
enum { MIDDLE = 4, AROUND = 9 };
static int place_of(int32_t x, int32_t y) { return 3 * y + x + MIDDLE; }
static int32_t sign_of(int32_t value) { return (value > 0) - (value < 0); }

static float length_of(const vni_flow *flow, int32_t x, int32_t y) {
    float across = (float)x * flow->lattice.axes[0].cell;
    float up = (float)y * flow->lattice.axes[1].cell;
    return sqrtf(across * across + up * up);
}

void vni_flow_clear(vni_flow *flow) {
    for (uint32_t i = 0; i < flow->nodes.count; i++) {
        const int32_t *at = flow->nodes.items[i].at;
        *vni_mark_at(&flow->lattice, at[0], at[1]) = VNI_NODE_OPEN;
    }
    const vni_lattice_axis *axes = flow->lattice.axes;
    flow->waves_a_unit = WAVES_A_CELL / vni_max(axes[0].cell, axes[1].cell);
    flow->nodes.count = flow->waiting = 0;
    flow->wave = 1;
    memset(flow->heads, 0, sizeof flow->heads);
}

void vni_flow_free(vni_flow *flow, const vn_allocator *allocator) {
    vni_free(allocator, flow->lattice.marks.items);
    vni_free(allocator, flow->nodes.items);
}

// Adds a node whose way is a guess, to be checked when its wave comes. There must be room for it.
static inline void enqueue(vni_flow *flow, uint32_t *mark, vni_flow_node node) {
    float ahead = node.distance * flow->waves_a_unit + 1 - (float)flow->wave;
    uint32_t waves = (uint32_t)vni_min(vni_max(ahead, 0), VNI_FLOW_QUEUES - 1);
    uint32_t queue = (flow->wave + waves) % VNI_FLOW_QUEUES;
    flow->nodes.items[flow->nodes.count++] = node;
    *mark = flow->nodes.count;
    *(flow->heads[queue] ? &flow->nodes.items[flow->tails[queue] - 1].next : &flow->heads[queue]) =
        *mark;
    flow->tails[queue] = *mark;
    flow->waiting++;
}

bool vni_flow_add_goal(vni_flow *flow, const vn_allocator *allocator, vn_cell cell, uint32_t goal) {
    const vni_lattice_axis *axes = flow->lattice.axes;
    int32_t farthest = 1 + (axes[0].block > axes[1].block ? axes[0].block : axes[1].block);
    vn_cell low = {cell.x - axes[0].block / 2, cell.y - axes[1].block / 2};
    vn_cell high = {cell.x - (axes[0].block - 1) / 2, cell.y - (axes[1].block - 1) / 2};
    bool found = false;
    for (int32_t ring = 0; ring <= farthest && !found; ring++) {
        for (int32_t y = low.y - ring; y <= high.y + ring; y++) {
            for (int32_t x = low.x - ring; x <= high.x + ring; x++) {
                uint32_t *mark = vni_mark_at(&flow->lattice, x, y);
                found |= *mark < VNI_NODE_OUTSIDE;
                if (*mark != VNI_NODE_OPEN) continue;
                if (!VNI_RESERVE(allocator, &flow->nodes, flow->nodes.count + 1)) return false;
                enqueue(flow, mark,
                        (vni_flow_node){{vni_node_on(&axes[0], x), vni_node_on(&axes[1], y)},
                                        .goal = goal});
            }
        }
    }
    return true;
}

// Whether the neighbour that lies a step away has the same bend.
static inline bool shares_bend(const vni_flow *flow, uint32_t *const marks[AROUND],
                               const int32_t bend[2], int32_t x, int32_t y) {
    const vni_flow_node *other = vni_flow_node_of(flow, *marks[place_of(x, y)]);
    return other && other->bend[0] + x == bend[0] && other->bend[1] + y == bend[1];
}

// No wall fits between the lines of two neighbours, so a line that runs between them is clear.
static inline bool sees_by_neighbours(const vni_flow *flow, uint32_t *const marks[AROUND],
                                      uint32_t walls, const int32_t bend[2]) {
    int32_t x = sign_of(bend[0]);
    int32_t y = sign_of(bend[1]);
    bool level = bend[0] * x >= bend[1] * y;
    return !(walls & (vni_wall_bit(x, 0) | vni_wall_bit(0, y))) &&
           shares_bend(flow, marks, bend, x, y) &&
           shares_bend(flow, marks, bend, level ? x : 0, level ? 0 : y);
}

static bool sees(const vni_flow *flow, uint32_t *const marks[AROUND], const vni_flow_node *node) {
    return sees_by_neighbours(flow, marks, node->walls, node->bend) ||
           vni_lattice_clear(&flow->lattice, (float[]){(float)node->at[0], (float)node->at[1]},
                             (float[]){(float)node->bend[0], (float)node->bend[1]}, whole_block);
}

static vni_flow_node by_way_of(const vni_flow *flow, vni_flow_node node, int32_t x, int32_t y,
                               float beyond, uint32_t goal) {
    node.bend[0] = x;
    node.bend[1] = y;
    node.beyond = beyond;
    node.distance = beyond + length_of(flow, x, y);
    node.goal = goal;
    return node;
}

// Takes the shortest way that bends at a settled neighbour, or at such a neighbour's bend.
static void choose_bend(const vni_flow *flow, uint32_t *const marks[AROUND], vni_flow_node *node) {
    vni_flow_node guesses[AROUND];
    int count = 0;
    // Of equal ways the one with fewer bends wins.
    float toll = 0.01f / flow->waves_a_unit;
    node->distance = INFINITY;
    for (int place = 0; place < AROUND; place++) {
        int32_t x = place % 3 - 1;
        int32_t y = place / 3 - 1;
        const vni_flow_node *other = vni_flow_node_of(flow, *marks[place]);
        if (!other || node->walls & (vni_wall_bit(x, 0) | vni_wall_bit(0, y))) continue;
        if (other->distance + toll + length_of(flow, x, y) < node->distance) {
            *node = by_way_of(flow, *node, x, y, other->distance + toll, other->goal);
        }
        x += other->bend[0];
        y += other->bend[1];
        int known = 0;
        while (known < count && (guesses[known].bend[0] != x || guesses[known].bend[1] != y)) {
            known++;
        }
        if (known < count) continue;
        guesses[count++] = by_way_of(flow, *node, x, y, other->beyond, other->goal);
    }
    while (count > 0) {
        int best = 0;
        for (int i = 1; i < count; i++) {
            if (guesses[i].distance < guesses[best].distance) best = i;
        }
        if (guesses[best].distance > node->distance) return;
        if (sees(flow, marks, &guesses[best])) {
            *node = guesses[best];
            return;
        }
        guesses[best] = guesses[--count];
    }
}

static void settle(vni_flow *flow, vni_flow_node *node) {
    const vni_lattice *lattice = &flow->lattice;
    int32_t columns[3];
    int32_t rows[3];
    for (int i = 0; i < 3; i++) {
        columns[i] = vni_node_on(&lattice->axes[0], node->at[0] + i - 1);
        rows[i] = vni_node_on(&lattice->axes[1], node->at[1] + i - 1);
    }
    uint32_t *marks[AROUND];
    uint32_t walls = 0;
#pragma GCC unroll 9
    for (int place = 0; place < AROUND; place++) {
        marks[place] = lattice->marks.items +
                       (size_t)rows[place / 3] * (size_t)(lattice->axes[0].count + 1) +
                       columns[place % 3];
        walls |= (uint32_t)(*marks[place] == VNI_NODE_WALL) << place;
    }
    node->walls = walls;
    bool is_goal = node->distance == 0;
    if (!is_goal && !sees_by_neighbours(flow, marks, walls, node->bend)) {
        choose_bend(flow, marks, node);
    }
    node->wave = flow->wave;
#pragma GCC unroll 4
    for (int place = 1; place < AROUND; place += 2) { // the four beside it
        if (*marks[place] != VNI_NODE_OPEN) continue;
        vni_flow_node next = {{columns[place % 3], rows[place / 3]}};
        enqueue(flow, marks[place],
                by_way_of(flow, next, node->bend[0] - (place % 3 - 1),
                          node->bend[1] - (place / 3 - 1), node->beyond, node->goal));
    }
}

bool vni_flow_spread(vni_flow *flow, const vn_allocator *allocator, const uint32_t *mark,
                     uint32_t last_wave) {
    while (!vni_flow_node_of(flow, *mark) && !vni_flow_is_past(flow, last_wave)) {
        uint32_t *head = &flow->heads[flow->wave % VNI_FLOW_QUEUES];
        while (*head && flow->nodes.count < VNI_MAX_FLOW_NODES) {
            if (!VNI_RESERVE(allocator, &flow->nodes, flow->nodes.count + 4)) return false;
            vni_flow_node *node = &flow->nodes.items[*head - 1];
            *head = node->next;
            flow->waiting--;
            settle(flow, node);
        }
        flow->wave++;
    }
    return true;
}
