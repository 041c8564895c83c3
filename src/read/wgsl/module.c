// Reads a WGSL module: tokens, then a syntax tree, then declarations, functions and the entry.
#include "read/read.h"
#include "read/wgsl/reader.h"

typedef LIST(Symbol *) SymbolList;

static bool has_stage(const Declaration *declaration, const char *stage) {
    return declaration->kind == DECLARATION_FUNCTION &&
           wgsl_attribute(&declaration->attributes, stage);
}

// These come first, so that the message names the cause and not one of its effects.
static void refuse_unsupported(Reader *reader, const DeclarationList *module) {
    EACH (each, *module) {
        const Token *name = (*each)->name, *space = (*each)->address_space;
        if (has_stage(*each, "compute"))
            FAIL(reader, name->where, "compute stages (@compute fn %s) are not supported",
                 name->text);
        if (space && token_is(space, "storage"))
            FAIL(reader, space->where, "storage buffers (var<storage> %s) are not supported",
                 name->text);
        if (space && token_is(space, "workgroup"))
            FAIL(reader, space->where,
                 "var<workgroup> %s belongs to compute stages, which are not supported",
                 name->text);
    }
}

static SymbolList declare_module(Reader *reader, const DeclarationList *module) {
    SymbolList symbols = {};
    EACH (declaration, *module) {
        const Token *name = (*declaration)->name;
        const Symbol *earlier = g_hash_table_lookup(reader->module, name->text);
        if (earlier)
            FAIL(reader, name->where, "'%s' is already declared on line %d", name->text,
                 earlier->declaration->name->where.line);
        Symbol *symbol = NEW(reader->arena, Symbol);
        symbol->declaration = *declaration;
        if ((*declaration)->kind != DECLARATION_ASSERT)
            g_hash_table_insert(reader->module, (void *)name->text, symbol);
        PUSH(reader->arena, symbols, symbol);
    }
    return symbols;
}

static Symbol *find_stage(Reader *reader, const SymbolList *symbols, const char *stage) {
    Symbol *first = nullptr;
    EACH (symbol, *symbols) {
        const Token *name = (*symbol)->declaration->name;
        if (!has_stage((*symbol)->declaration, stage))
            continue;
        if (first)
            log_note(reader->failure->log, name->where,
                     "'%s' is ignored: the first @%s function, '%s', is used", name->text, stage,
                     first->declaration->name->text);
        else
            first = *symbol;
    }
    return first;
}

static void read_module(Reader *reader, const Source *source, bool is_library) {
    const Token *tokens = wgsl_tokens(reader->arena, source, reader->failure);
    DeclarationList module = wgsl_parse(reader->arena, tokens, reader->failure);
    refuse_unsupported(reader, &module);

    SymbolList symbols = declare_module(reader, &module);
    EACH (symbol, symbols)
        wgsl_resolve(reader, *symbol);
    EACH (symbol, symbols) {
        reader->function = (*symbol)->function;
        if (reader->function)
            wgsl_body(reader, *symbol, &(*symbol)->parameters);
    }
    if (is_library)
        return;
    const Symbol *fragment = find_stage(reader, &symbols, "fragment");
    if (!fragment)
        FAIL(reader, tokens->where, "there is no @fragment function");
    wgsl_entry(reader, fragment, find_stage(reader, &symbols, "vertex"));
}

Program *read_wgsl(Arena *arena, const Source *source, bool is_library, Log *log) {
    Bailout failure = {.log = log};
    Reader *reader = NEW(arena, Reader);
    *reader = (Reader){
        .arena = arena,
        .failure = &failure,
        .program = ir_program(arena, ORIGIN_TOP_LEFT),
        .module = arena_string_table(arena),
        .locals = arena_string_table(arena),
        .color_member = -1,
        .builtin_structs = arena_string_table(arena),
        .carried = arena_pointer_table(arena),
    };
    reader->builder.program = reader->program;
    if (setjmp(failure.exit))
        return nullptr;
    read_module(reader, source, is_library);
    return reader->program;
}
