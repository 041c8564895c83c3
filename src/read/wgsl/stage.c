// The attributes on the inputs and outputs of a stage.
#include "read/wgsl/stage.h"

// The one argument of an attribute, or nullptr without the attribute.
static const Expression *argument_of(Reader *reader, const Attributes *attributes,
                                     const char *name) {
    const Expression *attribute = wgsl_attribute(attributes, name);
    if (attribute && attribute->operands.count != 1)
        FAIL(reader, attribute->token->where, "@%s takes one argument", name);
    return attribute ? attribute->operands.items[0] : nullptr;
}

const Token *wgsl_builtin_name(Reader *reader, const Attributes *attributes) {
    const Expression *name = argument_of(reader, attributes, "builtin");
    return name ? name->token : nullptr;
}

double wgsl_location(Reader *reader, const Attributes *attributes) {
    const Expression *number = argument_of(reader, attributes, "location");
    return number ? wgsl_constant(reader, number).numbers[0] : -1;
}

int wgsl_member_at(Reader *reader, const Type *whole, double location, const Type *type) {
    for (int i = 0; whole->kind == TYPE_STRUCT && i < whole->count; i++)
        if (whole->fields[i].type == type &&
            wgsl_location(reader, &wgsl_members(reader, whole)->items[i]->attributes) == location)
            return i;
    return -1;
}
