#include "rewrite/portable/helper.h"

Node *call_helper(Builder *builder, GHashTable *made, const Helper *helper, Node *const *args,
                  int count) {
    Program *program = builder->program;
    const char *signature = helper->name;
    for (int i = 0; i < count; i++)
        signature = arena_format(program->arena, "%s %s", signature,
                                 type_name(program->arena, args[i]->type));

    Function *function = g_hash_table_lookup(made, signature);
    if (!function) {
        function = ir_function(program, helper->name, type_void(), builder->where);
        function->is_repair = true;
        for (int i = 0; i < count; i++)
            ir_argument(program, function, helper->arguments[i], args[i]->type, false);
        Builder body = ir_at_end(program, &function->body);
        body.where = builder->where;
        Node *result = helper->build(&body, function->arguments.items);
        function->result = result->type;
        ir_statement(&body, OP_RETURN, result);
        g_hash_table_insert(made, (char *)signature, function);
    }
    return ir_call(builder, function, args, count);
}
