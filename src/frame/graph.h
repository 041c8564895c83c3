// The frame graph: all that is drawn for a frame, as data. The executors for the CPU, WebGL 2 and
// WebGPU run any graph, and know nothing of why it has its shape.
//
// A frame starts from its values: the inputs, the parameters, COARSENESS and IS_EXACT. The graph's
// variables are then worked out in order. Programs and formulas read all of these by name.
//
// Passes run in order. In its program, the position is a pixel of the pass's target, whose row 0
// is at the graph's origin. A read sees what was last drawn: from the same or a later pass, that is
// the step before. A step runs the passes up to the last that takes steps; a frame, all that do
// not.
#pragma once

#include "frame/formula.h"
#include "ir/build.h"

// From 1 up: how many times wider the governor wants each pixel of the canvas.
#define COARSENESS "frame coarseness"

// 1 when nothing may be approximated: the page asks for full quality, has replaced an image, or has
// a GPU that cannot draw into floats. Otherwise 0.
#define IS_EXACT "frame is exact"

// The variable that sizes the canvas, and the one that holds the picture's pixels for each of its.
#define CANVAS_SIZE "canvas size"
#define CANVAS_CELL "canvas cell"

// The rate at which a graph with state steps.
constexpr int STEPS_A_SECOND = NOMINAL_FRAME_RATE;

// Its name has a space, which no parameter's has.
typedef struct {
    const char *name;
    const Formula *lanes[4]; // as many as it has
} Variable;

static inline int variable_lanes(const Variable *variable) {
    int lanes = 0;
    while (lanes < 4 && variable->lanes[lanes])
        lanes++;
    return lanes;
}

typedef enum { FORMAT_BYTES, FORMAT_HALVES, FORMAT_FLOATS } TexelFormat;

// The first target is the canvas, which nothing reads. The browser stretches it over the picture.
// The others start as zeros.
typedef struct {
    const char *name; // for listings and messages
    TexelFormat format;
    const Formula *width, *height; // in whole pixels; held between 1 and the GPU's limit
} Target;

constexpr int CANVAS = 0;

// What one of a program's textures holds. The texture itself says how it is filtered and wrapped.
typedef struct {
    int target; // or CANVAS for the texture's own image, which a page may replace at any frame
    // If not 0, a pixel reads no further than this many texels from the one that lies under it.
    // A window of the picture then needs only a window of the target.
    int radius;
} Read;

// An author's textures, and those that a plan adds. WebGL 2 promises 16, and tiles take one.
constexpr int MOST_READS = 15;

// A texel of `marks` is a tile of `cells` by `cells` cells. It holds the two corners of the
// rectangle to draw in it, in cells / 255. The rest of the target keeps what it had.
typedef struct {
    int marks; // a target, or CANVAS to draw everywhere
    int cells;
    const Formula *cell_size; // in pixels of the pass's target; for the canvas, of the picture
} Tiles;

typedef enum {
    // When its target, its uniforms or something that it reads has changed, and so once for a pass
    // that reads nothing. The canvas, and a target that passes share, are drawn for each frame.
    SCHEDULE_ON_CHANGE,
    // For each step of the clock. Its target keeps its texels when resized.
    SCHEDULE_EACH_STEP,
} Schedule;

typedef struct {
    Program *program;       // with the graph's origin; a discarded pixel becomes zero
    Read reads[MOST_READS]; // one for each of its textures
    int target;
    Schedule schedule;
    int repeats; // for a step: how many more times it draws, each reading the one before
    const Formula *condition; // skips the pass when 0; nullptr for always
    Tiles tiles;
    bool hoists; // on a GPU, work that is the same for every pixel goes to the vertices
} Pass;

typedef struct {
    Arena *arena;
    Origin origin;
    NodeList parameters; // that pages and settings set: one node for each name
    LIST(Variable) variables;
    LIST(Target) targets;
    LIST(Pass) passes;
    const Formula *frame_rate; // frames to a second of the clock that suffice; nullptr or 0 for all
} Graph;

// A graph with only its canvas, of the picture's size.
Graph *graph_new(Arena *arena, Origin origin);

// Every pixel: one pass of a copy of the program.
Graph *graph_of_program(Arena *arena, const Program *program);

// The copy has its own lists, and shares the programs and formulas.
Graph *graph_copy(Arena *arena, const Graph *graph);

// Adds or replaces a variable, and keeps each after those that it reads.
void graph_define(Graph *graph, Variable variable);

// Returns the new target's index.
int graph_add_target(Graph *graph, Target target);

// Puts a pass before the one at `index`, or at the end for the count of passes.
void graph_insert_pass(Graph *graph, int index, Pass pass);

// The variable of that name, or nullptr.
const Variable *graph_variable(const Graph *graph, const char *name);

// The last pass into the canvas. In a graph that is not tuned, its program is the source's own.
Pass *graph_main_pass(const Graph *graph);

// Whether any of its textures holds what a pass drew.
bool pass_reads_targets(const Pass *pass);

// Whether what the pass drew is kept for as long as its inputs stay the same.
bool graph_caches(const Graph *graph, const Pass *pass);

// The textures that hold images, with one for all that hold the same.
NodeList graph_images(Arena *arena, const Graph *graph);
int graph_image_index(NodeList images, const Node *texture);

// How many passes a step runs, from the first.
int graph_step_length(const Graph *graph);

static inline bool graph_has_state(const Graph *graph) {
    return graph_step_length(graph) > 0;
}

// Whether any program or formula reads the input. State reads the time.
bool graph_uses_input(const Graph *graph, Input input);

// The first broken rule of this file or of ir.h, or nullptr. A broken rule is a fault in scrim.
const char *graph_verify(const Graph *graph);

// The listing that `scrim translate --to graph` prints.
const char *graph_print(Arena *arena, const Graph *graph);
