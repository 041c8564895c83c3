// The current value of each variable, with a log that lets both sides of a branch start alike.
#include "cpu/tape/lower.h"

int cells_add(Lowering *lowering, int count) {
    for (int i = 0; i < count; i++)
        PUSH(lowering->arena, lowering->cells, (Cell){.value = ZERO});
    lowering->work += count;
    return lowering->cells.count - count;
}

void cell_write(Lowering *lowering, int cell, Lane value) {
    Lane old = cell_value(lowering, cell);
    if (old == value)
        return;
    PUSH(lowering->arena, lowering->undo, (Change){cell, old});
    lowering->cells.items[cell].value = value;
    lowering->work++;
}

Checkpoint cells_checkpoint(const Lowering *lowering) {
    return (Checkpoint){lowering->cells.count, lowering->undo.count};
}

ChangeList cells_revert(Lowering *lowering, Checkpoint checkpoint) {
    ChangeList changes = {};
    int stamp = ++lowering->stamp;
    while (lowering->undo.count > checkpoint.undo) {
        Change old = lowering->undo.items[--lowering->undo.count];
        if (old.cell >= checkpoint.cells)
            continue;
        Cell *cell = &lowering->cells.items[old.cell];
        if (cell->stamp != stamp)
            PUSH(lowering->arena, changes, (Change){old.cell, cell->value});
        cell->stamp = stamp;
        cell->value = old.value;
    }
    lowering->cells.count = checkpoint.cells;
    return changes;
}

void cells_join(Lowering *lowering, Lane condition, ChangeList if_true, ChangeList if_false) {
    Cell *cells = lowering->cells.items;
    int stamp = ++lowering->stamp;
    EACH (change, if_false) {
        cells[change->cell].other = change->value;
        cells[change->cell].stamp = stamp;
    }
    EACH (change, if_true) {
        Cell *cell = &cells[change->cell];
        Lane other = cell->stamp == stamp ? cell->other : cell->value;
        cell->stamp = 0;
        cell_write(lowering, change->cell,
                   record_select(lowering->recorder, other, change->value, condition));
    }
    EACH (change, if_false) {
        const Cell *cell = &cells[change->cell];
        if (cell->stamp == stamp)
            cell_write(lowering, change->cell,
                       record_select(lowering->recorder, change->value, cell->value, condition));
    }
}
