// What a rolled loop hands from one turn to the next, and which of its values, such as a counter's,
// are the same for every group and so need working out only once a turn.
#include "cpu/tape/lower.h"

// A search for a jump among the flags gives up this far down.
constexpr int DEEPEST_FLAG = 8;
// A longer chain of phis that turn out not to be shared leaves none shared.
constexpr int MOST_SHARING_ROUNDS = 8;

typedef struct {
    int cell;
    Lane phi, next, mask;
    bool covers_stayers; // the mask leaves out only lanes that leave the loop
} Carry;

typedef LIST(Carry) CarryList;

// Whether the lanes of `part` are sure to be among those of `gone`.
static bool is_among(const Recorder *recorder, Lane part, Lane gone, int depth) {
    const Value *whole = value_of(recorder, gone);
    return part == gone || (whole->code == CODE_OR && depth < DEEPEST_FLAG &&
                            (is_among(recorder, part, whole->args[0], depth + 1) ||
                             is_among(recorder, part, whole->args[1], depth + 1)));
}

// Taking the jumps away one by one lets the masks of a turn share their first steps.
static Lane without(Recorder *recorder, Lane mask, Lane gone, int depth) {
    Value either = *value_of(recorder, gone);
    if (either.code != CODE_OR || depth == DEEPEST_FLAG)
        return record_and(recorder, mask, record_not(recorder, gone));
    mask = without(recorder, mask, either.args[0], depth + 1);
    return record_and(recorder, mask, record_not(recorder, either.args[1]));
}

static Carry plan_carry(Lowering *lowering, Change change, Lane live, Lane gone) {
    Recorder *recorder = lowering->recorder;
    // Flags and results are written by jumps and never read in the loop, so they have no phi yet.
    Lane old = cell_value(lowering, change.cell);
    Carry carry = {change.cell, is_current_phi(recorder, old) ? old : record_phi(recorder, old),
                   change.value, live, true};

    // A select that may keep the old value joins the mask.
    for (;;) {
        Value next = *value_of(recorder, carry.next);
        if (next.code != CODE_SELECT || (next.args[0] != old && next.args[1] != old))
            break;
        bool keeps_if_true = next.args[1] == old;
        Lane keeps = keeps_if_true ? next.args[2] : record_not(recorder, next.args[2]);
        carry.covers_stayers &= is_among(recorder, keeps, gone, 0);
        carry.mask = without(recorder, carry.mask, keeps, 0);
        carry.next = next.args[!keeps_if_true];
    }
    // Carries happen one after another, so none may read another's phi.
    if (is_current_phi(recorder, carry.next))
        carry.next = record_fixed(recorder, (Value){.code = CODE_COPY, .args = {carry.next}});
    return carry;
}

// Marks the values from `first` on that follow from shared ones alone.
static void spread_sharing(const Recorder *recorder, Lane first) {
    for (Lane lane = first; lane < recorder->values.count; lane++) {
        Value *value = value_of(recorder, lane);
        if (value->rate != RATE_PIXEL ||
            !(value->is_pure || value->code == CODE_PICK || value->code == CODE_COPY))
            continue;
        value->is_shared = true;
        for (int i = 0; value->is_shared && i < operand_count(recorder, value); i++)
            value->is_shared = !value_varies(value_of(recorder, operand(recorder, value, i)));
    }
}

// Supposes that every phi that could be shared is, and takes back those that prove not to be.
static void find_shared(const Recorder *recorder, CarryList carries, Lane first) {
    EACH (carry, carries) {
        Value *phi = value_of(recorder, carry->phi);
        phi->is_shared = carry->covers_stayers && !value_varies(value_of(recorder, phi->args[0]));
    }
    bool is_settled = false;
    for (int round = 0; !is_settled; round++) {
        spread_sharing(recorder, first);
        is_settled = true;
        EACH (carry, carries) {
            Value *phi = value_of(recorder, carry->phi);
            if (phi->is_shared &&
                (round >= MOST_SHARING_ROUNDS || value_varies(value_of(recorder, carry->next))))
                phi->is_shared = is_settled = false;
        }
    }
}

void lower_carries(Lowering *lowering, Lane live, ChangeList changes, Lane gone, bool reads_quads) {
    Recorder *recorder = lowering->recorder;
    Lane staying = without(recorder, live, gone, 0);
    CarryList carries = {};
    EACH (change, changes)
        PUSH(lowering->arena, carries, plan_carry(lowering, *change, live, gone));
    find_shared(recorder, carries, live);
    lowering->work += recorder->values.count - live;

    // A shared phi goes on changing for the lanes that have left, so a twin keeps what they left
    // with.
    EACH (carry, carries) {
        Value phi = *value_of(recorder, carry->phi);
        Lane kept = phi.is_shared ? record_phi(recorder, phi.args[0]) : carry->phi;
        Lane recorded = record_carry(recorder, kept, carry->next, carry->mask);
        // A derivative also reads the lanes that have left.
        value_of(recorder, recorded)->detail = carry->covers_stayers && !reads_quads;
        cell_write(lowering, carry->cell, kept);
    }
    record_carry(recorder, live, staying, ONES);
    EACH (carry, carries)
        if (value_of(recorder, carry->phi)->is_shared)
            record_carry(recorder, carry->phi, carry->next, ONES);
}
