// The program form: a tree of statements over typed values that are each assigned once.
//
// A node is evaluated where it stands in its block, each time control reaches it. Later nodes of
// that block, and the blocks inside them, may use it. Nothing else may: a loop's tail does not see
// its body, and a result leaves an `if` through a local. Leaves stand in no block.
//
// A place (a local, a global, an argument passed by reference, or a part of one) is only loaded,
// stored, narrowed or passed. A local starts afresh each time it is reached. A place passed to a
// function is not reached by any other name during the call, so passing it by reference and copying
// it in and out mean the same.
//
// A jump is the last node of its block. The only jump out of a loop's tail is a final
// `if (...) break`. A function with a result returns on every path, and none is recursive.
#pragma once

#include "base/log.h"
#include "ir/op.h"
#include "ir/uniform.h"

// In Node.carried: the global is the vec2 in which a vertex stage places its vertex, in clip space.
constexpr int CARRIES_CORNER = -1;

typedef struct Node Node;
typedef struct Function Function;

typedef struct {
    Node *first, *last;
    Node *owner; // nullptr for a function's body
} Block;

struct Node {
    Op op;
    int id;           // below Program.node_count: the index into a pass's side arrays
    const Type *type; // of the value, or of what the place holds; void for other statements
    bool is_place;
    const char *name; // the author's, or nullptr; writers make it legal and unique
    Location where;

    Node **args;
    int arg_count;

    Block *block; // the block that it stands in
    Node *previous, *next;
    Block body, tail; // of an if, a loop, a switch or a case

    union {
        const double *numbers; // constant: its flattened value, each number exact in its type
        Uniform *uniform;
        Texture *texture;
        Function *callee;
        int field;       // member
        int lanes[4];    // swizzle: one for each lane of its type
        int carried;     // global: its number from 1, if a vertex stage sets it for every pixel
        bool is_default; // case: also takes every value that no other case names
    };
};

typedef LIST(Node *) NodeList;

struct Function {
    int id; // below Program.function_count
    const char *name;
    Location where;
    const Type *result;
    NodeList arguments;
    Block body;
    bool is_repair; // scrim's own, in place of an operation on which devices differ
};

typedef enum { ORIGIN_BOTTOM_LEFT, ORIGIN_TOP_LEFT } Origin;

typedef struct {
    Arena *arena;
    TypeTable *types;
    Origin origin;
    bool is_opaque;     // alpha is 1 at every pixel that is not discarded
    const char *notice; // the source's leading comment without its markers, or nullptr

    Node *position;
    NodeList uniforms, textures, globals;
    LIST(Function *) functions; // in no particular order
    Function *entry; // takes nothing; returns a premultiplied vec4, unless a vertex stage

    const char *fault; // a mistake of scrim's own in building it, which ir_verify reports
    int node_count, function_count;
} Program;

// The nodes of one block.
#define EACH_NODE(node, block) for (Node *node = (block)->first; node; node = node->next)

// The nodes of a block and of all blocks inside it, in the order they are written.
#define EACH_NODE_WITHIN(node, block) \
    for (Node *node = (block)->first; node; node = ir_next_within(node, block))

Program *ir_program(Arena *arena, Origin origin);

Node *ir_next_within(const Node *node, const Block *root);

// Puts a node into a block, before `before` or at the end.
void ir_insert(Block *block, Node *before, Node *node);

// Takes a node out of its block. It keeps its `next`, so EACH_NODE may remove the current node.
void ir_remove(Node *node);

// The local, global or argument that a place is part of.
Node *ir_place_root(const Node *place);

// The loop or switch that a break leaves, or the loop that a continue turns.
Node *ir_jump_target(const Node *jump);

// Whether control can run off the end of the block.
bool ir_falls_through(const Block *block);

// The uniform of an input, the parameter or texture of that name, the function; or nullptr.
Node *ir_find_input(const Program *program, Input input);
Node *ir_find_named(const NodeList *nodes, const char *name);
Function *ir_find_function(const Program *program, const char *name);
