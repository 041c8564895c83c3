#include "rewrite/portable/portable.h"

#include "ir/passes.h"
#include "rewrite/portable/hash.h"
#include "rewrite/portable/undefined.h"

bool make_portable(Program *program, Log *log) {
    define_operations(program);
    ir_simplify(program);
    ir_prune(program);
    replace_sine_hashes(program, log);
    return ir_check_limits(program, log);
}
