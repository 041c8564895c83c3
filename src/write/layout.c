// Indents lines, and breaks long ones where a person would: outside as many brackets as possible.
#include "write/printer.h"

#include <limits.h>
#include <string.h>

constexpr int INDENT = 2;
constexpr int WIDTH = 100;
constexpr int LEAST_PIECE = 30;

// How bad a break at this space is, or INT_MAX where there should be none.
static int break_cost(const char *space, int depth) {
    if (space[-1] == ',' || space[-1] == ';')
        return depth * 4;
    if (strchr("&|?:", space[1]))
        return depth * 4 + 1;
    if (strchr("+-*/", space[1]) && space[2] == ' ')
        return depth * 4 + (strchr("+-", space[1]) ? 2 : 3);
    return INT_MAX;
}

// The offset of the best space within `room` characters, or else of the first one after them.
static size_t find_break(const char *line, size_t length, size_t room) {
    size_t best = length;
    int least_cost = INT_MAX, depth = 0;
    for (size_t i = 0; i < length && (i <= room || best == length); i++) {
        depth += (line[i] == '(' || line[i] == '[') - (line[i] == ')' || line[i] == ']');
        int cost = line[i] == ' ' && i >= LEAST_PIECE ? break_cost(line + i, depth) : INT_MAX;
        if (cost < INT_MAX && cost <= least_cost) {
            least_cost = cost;
            best = i;
        }
    }
    return best;
}

void add_line(GString *text, int indent, const char *line) {
    size_t length = strlen(line);
    for (int margin = indent * INDENT;; margin = (indent + 2) * INDENT) {
        size_t room = MAX(WIDTH - margin, 2 * LEAST_PIECE);
        size_t piece = length <= room ? length : find_break(line, length, room);
        g_string_append_printf(text, "%*s", margin, "");
        g_string_append_len(text, line, (gssize)piece);
        g_string_append_c(text, '\n');
        if (piece == length)
            return;
        line += piece + 1;
        length -= piece + 1;
    }
}
