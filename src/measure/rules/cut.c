// Each link is two vertices of a flow network: its value is needed, and it is computed. A needed
// value is either cut, at a price for each float, or computed, at its cost, and what is computed
// needs its operands. The minimum cut is the cheapest answer; the price rises until it fits a
// texel.
#include "measure/rules/cut.h"

#include <math.h>
#include <string.h>

constexpr double ENDLESS = 1e15;
constexpr double LOWEST_PRICE = 4;
constexpr double HIGHEST_PRICE = 1e6;

// Edge i ^ 1 is the way back along edge i.
typedef struct {
    int to;
    double room;
} Edge;

typedef LIST(int) EdgeList;

typedef struct {
    Arena *arena;
    LIST(Edge) edges;
    EdgeList *leaving; // by vertex
    int vertices, source, sink;
    int *arrivals; // by vertex: one more than the edge by which the last search came, or 0
    int *queue;
} Network;

static int needed(int link) {
    return 2 * link;
}

static int computed(int link) {
    return 2 * link + 1;
}

static void connect(Network *network, int from, int to, double room) {
    PUSH(network->arena, network->leaving[from], network->edges.count);
    PUSH(network->arena, network->edges, (Edge){to, room});
    PUSH(network->arena, network->leaving[to], network->edges.count);
    PUSH(network->arena, network->edges, (Edge){from, 0});
}

static Network network_of(Arena *arena, const Spine *spine, const bool *may_cut,
                          const double *costs, double price) {
    int links = spine->links.count, vertices = 2 * links + 1;
    Network network = {.arena = arena,
                       .leaving = NEW_ARRAY(arena, EdgeList, vertices),
                       .vertices = vertices,
                       .source = needed(links - 1),
                       .sink = vertices - 1,
                       .arrivals = NEW_ARRAY(arena, int, vertices),
                       .queue = NEW_ARRAY(arena, int, vertices)};
    for (int i = 0; i < links; i++) {
        const Link *link = &spine->links.items[i];
        connect(&network, needed(i), computed(i), may_cut[i] ? price * link_lanes(link) : ENDLESS);
        connect(&network, computed(i), network.sink, MIN(ceil(costs[i]), ENDLESS));
        EACH (need, link->needs)
            connect(&network, computed(i), needed(*need), ENDLESS);
    }
    return network;
}

static bool find_path(Network *network) {
    memset(network->arrivals, 0, network->vertices * sizeof(int));
    network->arrivals[network->source] = -1;
    network->queue[0] = network->source;
    for (int head = 0, tail = 1; head < tail && !network->arrivals[network->sink]; head++) {
        EACH (index, network->leaving[network->queue[head]]) {
            const Edge *edge = &network->edges.items[*index];
            if (edge->room > 0 && !network->arrivals[edge->to]) {
                network->arrivals[edge->to] = *index + 1;
                network->queue[tail++] = edge->to;
            }
        }
    }
    return network->arrivals[network->sink];
}

// Edmonds and Karp's. False when the flow has no end.
static bool saturate_network(Network *network) {
    Edge *edges = network->edges.items;
    const int *arrivals = network->arrivals;
    while (find_path(network)) {
        double flow = ENDLESS;
        for (int at = network->sink; at != network->source; at = edges[(arrivals[at] - 1) ^ 1].to)
            flow = MIN(flow, edges[arrivals[at] - 1].room);
        if (flow > ENDLESS / 2)
            return false;
        for (int at = network->sink; at != network->source; at = edges[(arrivals[at] - 1) ^ 1].to) {
            edges[arrivals[at] - 1].room -= flow;
            edges[(arrivals[at] - 1) ^ 1].room += flow;
        }
    }
    return true;
}

// False when it is wider than a texel.
static bool read_cut(const Network *network, const Spine *spine, Cut *cut) {
    *cut = (Cut){.ranges = {1, 1, 1, 1}};
    for (int i = 0, lanes = 0; i < spine->links.count; i++) {
        if (!network->arrivals[needed(i)] || network->arrivals[computed(i)])
            continue;
        lanes += link_lanes(&spine->links.items[i]);
        if (lanes > 4)
            return false;
        cut->links[cut->count++] = i;
    }
    return true;
}

bool rules_cut_cheapest(const Spine *spine, const bool *may_cut, const double *costs, Cut *cut) {
    for (int round = 0; ldexp(LOWEST_PRICE, round) < HIGHEST_PRICE; round++) {
        g_autoptr(Arena) arena = arena_new();
        Network network = network_of(arena, spine, may_cut, costs, ldexp(LOWEST_PRICE, round));
        if (!saturate_network(&network))
            return false;
        if (read_cut(&network, spine, cut))
            return cut->count > 0;
    }
    return false;
}
