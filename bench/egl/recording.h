// The draws that bench/frames/record.js wrote down. Its file "frames" holds these fields in order,
// with a count before each list. Program N is in the files N.vert and N.frag.
#pragma once

#include <stdio.h>

#include "egl.h"

enum { MOST_DRAWS = 8, MOST_READS = 8, MOST_FLOATS = 1024, MOST_MOMENTS = 4, MOST_TARGETS = 64 };

typedef struct {
    int program;
    int target, format, width, height; // target 0 is the canvas
    int tiles;                         // or 0 to draw everywhere
    int read_count;
    struct {
        int target, is_linear;
    } reads[MOST_READS];
    int floats;
    float block[MOST_FLOATS];
} Draw;

typedef struct {
    double time;
    int count;
    Draw draws[MOST_DRAWS];
} Frame;

// One page. The first frame of each list draws what the others keep.
typedef struct {
    char name[32];
    int width, height, ratio;
    double rate; // frames a second, or 0 for all
    int moments;
    Frame exact[MOST_MOMENTS], planned[MOST_MOMENTS];
} Page;

int read_count(FILE *file, int most);
void read_page(FILE *file, Page *page);

// The textures that one list of frames draws into.
typedef struct {
    const GLuint *programs;
    Target targets[MOST_TARGETS];
} Player;

void player_draw(Player *player, const Frame *frame);
void player_free(const Player *player);
